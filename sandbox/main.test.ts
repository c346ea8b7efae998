import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { reservePort } from '@/e2e/support/ports';
import { decideChallenge, sandboxControl } from '@/e2e/support/sandbox-control';
import { merchantAt, temporaryFolder } from './sandbox.fixtures';

const folder = temporaryFolder();
const SECRET_KEY = 'sk_sandbox_shop_verysecret';

function run(name: string, port = '0') {
  const env = { ...process.env, SANDBOX_PORT: port, SANDBOX_HOST: '127.0.0.1', SANDBOX_DATA_DIR: join(folder, name) };
  const child = spawn(process.execPath, ['--import', 'tsx', join(import.meta.dirname, 'main.ts')], { env });
  const exited = once(child, 'exit');
  const kill = (signal: NodeJS.Signals = 'SIGKILL') => {
    child.kill(signal);
    return exited;
  };
  onTestFinished(async () => void (await kill()));
  return { child, exited, kill };
}

async function start(name: string, port?: string) {
  const { child, kill } = run(name, port);
  const [url] = /http\S+/.exec(String(await once(child.stdout, 'data')));
  return { url, kill };
}

test('all that was answered for outlives kill -9 and a torn last line', async () => {
  const journal = join(folder, 'killed', 'journal.jsonl');
  const port = String(await reservePort());
  const { url, kill } = await start('killed', port);
  const merchant = merchantAt(url, SECRET_KEY);
  const [spent, unspent] = await Promise.all([1, 2].map(() => sandboxControl(url).tokenize('4242424242424242')));
  const paid = await merchant.charge('paid', { source: spent });
  await merchant.refund('refund', paid.id, 600);
  const { action_url } = await merchant.charge('challenged', { source: 'tok_3ds', amount: 20 });
  await merchant.close('blocked');
  await kill();
  appendFileSync(journal, '{"movement":{"kind":"cha');

  const second = await start('killed', port);
  expect((await merchantAt(url, 'sk_sandbox_shop_other').charge('k')).http).toBe(401);
  expect(await merchant.charge('paid', { source: spent })).toEqual({ ...paid, amount_refunded: 600 });
  expect((await merchant.charge('again', { source: spent })).error.code).toBe('invalid_source');
  expect((await merchant.refund('too much', paid.id, 600)).status).toBe('declined');
  expect((await merchant.charge('blocked')).status).toBe('closed');
  await decideChallenge(action_url, 'approve');
  await merchant.charge('new', { source: unspent, amount: 30 });
  await second.kill();

  await start('killed', port);
  expect(await merchant.moved()).toEqual(['charge 1000', 'refund 600', 'charge 20', 'charge 30']);
  expect(readFileSync(journal, 'utf8')).not.toContain('verysecret');
});

test('it stops cleanly while it holds a call, which never runs', async () => {
  const { url, kill } = await start('stopped');
  expect((await fetch(`${url}/health`)).status).toBe(200);
  const fault = await sandboxControl(url).addFault({ type: 'delay_before' });
  const reply = merchantAt(url)
    .charge('k')
    .catch(() => 'cut');
  await fault.reached();
  expect([await kill('SIGTERM'), await reply]).toEqual([[0, null], 'cut']);
  expect(readFileSync(join(folder, 'stopped', 'journal.jsonl'), 'utf8')).not.toContain('movement');
});

test('it will not start on a journal that is damaged before its end, and leaves it be', async () => {
  const journal = join(folder, 'damaged', 'journal.jsonl');
  mkdirSync(join(folder, 'damaged'));
  writeFileSync(journal, '{}\n{"mov\n{}\n');
  const { child, exited } = run('damaged');
  expect(await text(child.stderr)).toContain('is damaged at byte 3');
  expect([await exited, readFileSync(journal, 'utf8')]).toEqual([[1, null], '{}\n{"mov\n{}\n']);
});
