import { expect, test } from 'vitest';
import { merchantAt, sandboxForFile } from './sandbox.fixtures';

const sandbox = await sandboxForFile();

test('a fault strikes only its own reference, kind and call, as often as it was told', async () => {
  const [merchant, bystander] = [merchantAt(sandbox.url), merchantAt(sandbox.url)];
  await sandbox.addFault({
    type: 'error_before',
    status: 503,
    reference: merchant.reference,
    kind: 'refund',
    count: 2,
  });
  const { id } = await merchant.charge('k');
  expect((await bystander.refund('r', (await bystander.charge('k')).id)).http).toBe(200);
  expect((await merchant.lookup('r', 'refund')).http).toBe(404);
  const replies = [await merchant.refund('r', id), await merchant.refund('r', id), await merchant.refund('r', id)];
  expect(replies.map(({ http }) => http)).toEqual([503, 503, 200]);
});

test('a fault on one account strikes every call of that account, and no other', async () => {
  const merchant = merchantAt(sandbox.url, 'sk_sandbox_unlucky_secret');
  await sandbox.addFault({ type: 'error_before', account: 'unlucky', call: 'any', count: 'always' });
  const replies = [await merchant.charge('k'), await merchant.lookup('k'), await merchant.close('k')];
  expect(replies.map(({ http }) => http)).toEqual([500, 500, 500]);
  expect((await merchantAt(sandbox.url).charge('k')).http).toBe(200);
});

test('clearing one reference leaves the faults of another', async () => {
  const merchants = [merchantAt(sandbox.url), merchantAt(sandbox.url)];
  for (const { reference } of merchants) await sandbox.addFault({ type: 'error_before', reference });
  await sandbox.clearFaults(merchants[0].reference);
  expect([(await merchants[0].charge('k')).http, (await merchants[1].charge('k')).http]).toEqual([200, 500]);
});

test('a fault with a lifetime is released by itself, and leaves its reference’s list', async () => {
  const { reference } = merchantAt(sandbox.url);
  await sandbox.addFault({ type: 'error_before', reference: 'another' });
  await sandbox.addFault({ type: 'error_before', reference, lifetime_ms: 1 });
  await sandbox.addFault({ type: 'garbage', reference });
  const listed = async () => (await (await fetch(`${sandbox.url}/faults?reference=${reference}`)).json()).data;
  await expect.poll(listed).toMatchObject([{ type: 'garbage', hits: 0 }]);
});

test('a key that is still running refuses a resend, and cannot be closed', async () => {
  const merchant = merchantAt(sandbox.url);
  const fault = await sandbox.addFault({ type: 'delay_before', reference: merchant.reference });
  const first = merchant.charge('k');
  await fault.reached();
  expect(await merchant.charge('k')).toEqual({ http: 409, error: { code: 'key_in_use' } });
  expect([(await merchant.close('k')).status, await merchant.moved()]).toEqual(['processing', []]);
  await fault.release();
  expect([(await first).status, await merchant.moved()]).toEqual(['succeeded', ['charge 1000']]);
});

test('a web page cannot add or clear a fault', async () => {
  const merchant = merchantAt(sandbox.url);
  await sandbox.addFault({ type: 'error_before', status: 502, reference: merchant.reference });
  const body = JSON.stringify({ type: 'error_before', reference: merchant.reference });
  for (const method of ['POST', 'DELETE']) {
    const response = await fetch(`${sandbox.url}/faults`, { method, headers: { origin: 'null' }, body });
    expect(response.status).toBe(403);
  }
  expect([(await merchant.charge('k')).http, (await merchant.charge('k')).http]).toEqual([502, 200]);
});

test('a misspelt filter is refused, rather than striking everybody', async () => {
  await expect(sandbox.addFault({ type: 'garbage', refrence: 'x' })).rejects.toThrow(/400.*refrence/);
});
