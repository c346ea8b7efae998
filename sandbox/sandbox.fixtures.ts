import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { sandboxControl } from '@/e2e/support/sandbox-control';
import { startSandbox } from './server';

export const RETURN_URL = 'https://shop.example/return/1';

/** A folder that is removed after the tests of the file. Call it at the top level. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'marra-sandbox-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A sandbox in this process, for the tests of one file. Call it at the top level. */
export async function sandboxForFile() {
  const dataDir = temporaryFolder();
  const { url, stop } = await startSandbox({ port: 0, host: '127.0.0.1', dataDir });
  afterAll(stop);
  return { url, dataDir, ...sandboxControl(url) };
}

/** Speaks the sandbox's protocol about one fresh reference. */
export function merchantAt(url: string, secretKey = `sk_sandbox_${randomUUID()}_secret`) {
  const reference = randomUUID();

  async function call(path: string, body?: object, key = '') {
    const headers = { authorization: `Bearer ${secretKey}`, 'idempotency-key': key };
    const response = await fetch(url + path, { method: body ? 'POST' : 'GET', headers, body: JSON.stringify(body) });
    return { http: response.status, ...(await response.json()) };
  }

  const followUp = (kind: string) => (key: string, charge: string, amount?: number) =>
    call(`/v1/${kind}s`, { reference, charge, amount }, key);

  return {
    reference,
    charge: (key: string, overrides = {}) =>
      call(
        '/v1/charges',
        { reference, amount: 1000, currency: 'SAR', source: 'tok_ok', return_url: RETURN_URL, ...overrides },
        key,
      ),
    capture: followUp('capture'),
    void: followUp('void'),
    refund: followUp('refund'),
    lookup: (key: string, kind = 'charge') => call(`/v1/${kind}s/lookup?${new URLSearchParams({ key, reference })}`),
    close: (key: string) => call('/v1/charges/close', { key, reference }),
    moved: async () => (await sandboxControl(url).movements(reference)).map(({ kind, amount }) => `${kind} ${amount}`),
  };
}
