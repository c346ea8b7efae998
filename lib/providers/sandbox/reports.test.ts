import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { sandboxForFile } from '@/sandbox/sandbox.fixtures';
import { newSandboxAccount } from './account';
import { sandboxProvider } from './provider';
import { adapterAt, chargeRequest } from './provider.fixtures';

const sandbox = await sandboxForFile();
const { signal } = new AbortController();
const ALWAYS = { from: new Date(0), to: new Date('2100-01-01') };

async function charged(capture: 'automatic' | 'manual' = 'automatic') {
  const { account, send, lookup } = adapterAt(sandbox.url);
  const adapter = sandboxProvider.connect({ ...account, mode: 'sandbox' });
  const request = chargeRequest('tok_ok', capture);
  const { providerId } = (await send(request)) as { providerId: string };
  const refund = { ...request, kind: 'refund', key: randomUUID(), charge: null, chargeProviderId: providerId } as const;
  return { ...request, account: account.account, adapter, providerId, send, lookup, refund };
}

test('a charge’s activity names each movement by its charge, refund, reversal or dispute', async () => {
  const { adapter, providerId, reference } = await charged('manual');
  await sandbox.outside({ type: 'capture', reference, amount: 900 });
  const refund = await sandbox.outside({ type: 'refund', reference, amount: 100 });
  await sandbox.outside({ type: 'refund_fails', reference });
  const reversal = await sandbox.outside({ type: 'reversal', reference, amount: 200 });
  const dispute = await sandbox.outside({ type: 'dispute', reference, amount: 300 });
  await sandbox.outside({ type: 'dispute_lost', reference });
  await sandbox.outside({ type: 'dispute_won', reference });

  expect(await adapter.inspect({ providerId }, signal)).toMatchObject({
    kind: 'activity',
    movements: [
      { kind: 'charge', providerId, amount: 900, currency: 'KWD' },
      { kind: 'refund', providerId: refund, amount: 100 },
      { kind: 'refund_failure', providerId: refund, amount: 100 },
      { kind: 'reversal', providerId: reversal, amount: 200 },
      { kind: 'dispute', providerId: dispute, amount: 300 },
      { kind: 'dispute_return', providerId: dispute, amount: 300 },
    ],
    disputes: [{ providerId: dispute, amount: 300, status: 'won' }],
  });
  await expect(sandbox.outside({ type: 'dispute_won', reference })).rejects.toThrow('not_possible_now');
  await expect(sandbox.outside({ type: 'refund', reference, amount: 701 })).rejects.toThrow('amount_too_large');
});

test.each([
  ['refund_succeeds', 'succeeded', ['charge', 'refund']],
  ['refund_fails', 'declined', ['charge']],
] as const)('a pending refund moves nothing until %s', async (type, kind, moved) => {
  const { send, lookup, refund, reference } = await charged();
  await sandbox.addFault({ type: 'pending', kind: 'refund', reference });
  expect(await send(refund)).toMatchObject({ kind: 'in_progress' });
  expect(await sandbox.movements(reference)).toHaveLength(1);

  await sandbox.outside({ type, reference });
  expect(await lookup(refund)).toMatchObject({ kind });
  expect((await sandbox.movements(reference)).map((movement) => movement.kind)).toEqual(moved);
});

test('a refund that a fault declined stays declined when it is sent again', async () => {
  const { send, refund, reference } = await charged();
  await sandbox.addFault({ type: 'declined', kind: 'refund', reference });
  expect([await send(refund), await send(refund)]).toMatchObject([{ kind: 'declined' }, { kind: 'declined' }]);
  expect(await sandbox.movements(reference)).toHaveLength(1);
});

test('an account sees only its own, with our names for the charge, and only within the period', async () => {
  const [ours, theirs] = [await charged(), await charged()];
  const { adapter, reference, operationId, providerId } = ours;
  await sandbox.outside({ type: 'dispute', reference });
  const hints = { chargeProviderId: providerId, reference, operationId };

  const { items } = await adapter.movements(ALWAYS, null, signal);
  expect(items).toMatchObject([
    { kind: 'charge', ...hints },
    { kind: 'dispute', ...hints },
  ]);
  expect((await adapter.disputes(ALWAYS, null, signal)).items).toMatchObject([{ status: 'open', ...hints }]);
  expect((await theirs.adapter.disputes(ALWAYS, null, signal)).items).toEqual([]);
  expect(await theirs.adapter.inspect({ providerId }, signal)).toEqual({ kind: 'absent' });

  const at = items[0]?.at as Date;
  expect((await adapter.movements({ ...ALWAYS, to: at }, null, signal)).items).toEqual([]);
  expect((await adapter.movements({ ...ALWAYS, from: at }, null, signal)).items).toHaveLength(2);
});

test('pages hold every movement once, in order', async () => {
  const { adapter, reference, providerId } = await charged();
  const made = [providerId];
  while (made.length < 502) made.push(await sandbox.outside({ type: 'refund', reference, amount: 1 }));

  const first = await adapter.movements(ALWAYS, null, signal);
  const second = await adapter.movements(ALWAYS, first.cursor, signal);
  expect([first.items.length, second.cursor]).toEqual([500, null]);
  expect([...first.items, ...second.items].map((item) => item.providerId)).toEqual(made);
});

test('a list that is refused throws, and never looks empty', async () => {
  const { account } = await charged();
  const credentials = { ...newSandboxAccount(sandbox.url).credentials, secretKey: `sk_sandbox_${account}_wrong` };
  const adapter = sandboxProvider.connect({ account, mode: 'sandbox', credentials });
  await expect(adapter.movements(ALWAYS, null, signal)).rejects.toThrow('401');
});

test('a sandbox that does not answer is named by its address', async () => {
  const silent = createServer((socket) => socket.once('data', () => socket.destroy()));
  await once(silent.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void silent.close());
  const url = `http://127.0.0.1:${(silent.address() as AddressInfo).port}`;
  const adapter = sandboxProvider.connect({ ...newSandboxAccount(url), mode: 'sandbox' });
  await expect(adapter.movements(ALWAYS, null, signal)).rejects.toThrow(`did not answer at ${url}`);
  await expect(adapter.identify(signal)).rejects.toThrow(`did not answer at ${url}`);
});
