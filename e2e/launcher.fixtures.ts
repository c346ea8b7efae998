import { execSync } from 'node:child_process';
import { expect } from 'vitest';
import { readDemoCredentials } from '@/lib/platform/demo';
import { callApi } from './support/http';
import type { newInstallation } from './support/launcher';
import { sandboxControl } from './support/sandbox-control';

export const POSTGRES = /\/postgres -D/;

type Installation = Awaited<ReturnType<typeof newInstallation>>;

export function pasteCurl(output: string) {
  const [command] = /^ {2}curl (.*\\\n)*.*/m.exec(output) ?? [''];
  return JSON.parse(execSync(command, { encoding: 'utf8', stdio: 'pipe' }));
}

export async function expectPaidOnce({ url, sandboxUrl, dataDir }: Installation, reference: string) {
  const headers = { authorization: `Bearer ${readDemoCredentials(dataDir)?.api_key}` };
  const read = () => callApi('GET', `${url}/api/v1/payments/${reference}`, { headers });
  await expect.poll(read).toMatchObject({ body: { status: 'succeeded' } });
  expect(await sandboxControl(sandboxUrl).movements()).toMatchObject([{ kind: 'charge', reference, amount: 4500 }]);
}
