import { describe, expect, test } from 'vitest';
import { sandboxForFile } from '@/sandbox/sandbox.fixtures';
import { adapterAt, chargeRequest } from './provider.fixtures';

const sandbox = await sandboxForFile();
const adapter = adapterAt(sandbox.url);

const moved = async ({ reference }) => (await sandbox.movements(reference)).map(({ kind }) => kind);

describe.each([
  ['charge', [], ['charge']],
  ['capture', [], ['charge']],
  ['void', [], []],
  ['refund', ['charge'], ['charge', 'refund']],
] as const)('a %s', (kind, before, after) => {
  async function struckBy(type) {
    const request = await adapter.requestOf(kind);
    return { request, fault: await sandbox.addFault({ type, reference: request.reference }) };
  }

  test.each([
    ['drop_before', 'absent', before],
    ['error_before', 'absent', before],
    ['drop_after', 'succeeded', after],
    ['error_after', 'succeeded', after],
    ['garbage', 'succeeded', after],
  ])('is unknown after %s, is then %s, and a resend runs it once', async (type, found, movements) => {
    const { request } = await struckBy(type);
    expect((await adapter.send(request)).kind).toBe('unknown');
    expect([(await adapter.lookup(request)).kind, await moved(request)]).toEqual([found, movements]);
    expect([(await adapter.send(request)).kind, await moved(request)]).toEqual(['succeeded', after]);
  });

  test.each([
    ['delay_before', 'in_progress', before],
    ['delay_after', 'succeeded', after],
    ['trickle', 'succeeded', after],
    ['never_ends', 'succeeded', after],
  ])('is unknown when its deadline passes during %s, and is then %s', async (type, found, movements) => {
    const { request, fault } = await struckBy(type);
    const deadline = new AbortController();
    const outcome = adapter.send(request, deadline.signal);
    await fault.reached();
    expect([(await adapter.lookup(request)).kind, await moved(request)]).toEqual([found, movements]);
    deadline.abort();
    expect(await outcome).toEqual({ kind: 'unknown', reason: 'timeout' });
    await fault.release();
    expect([(await adapter.lookup(request)).kind, await moved(request)]).toEqual(['succeeded', after]);
  });

  test.each([
    ['not_found', after],
    ['late', before],
  ])('is absent during %s, which proves nothing', async (type, movements) => {
    const { request, fault } = await struckBy(type);
    expect((await adapter.send(request)).kind).toBe('unknown');
    expect([(await adapter.lookup(request)).kind, await moved(request)]).toEqual(['absent', movements]);
    await fault.release();
    expect([(await adapter.lookup(request)).kind, await moved(request)]).toEqual(['succeeded', after]);
  });

  test('passes on a wrong amount as it was given', async () => {
    const { request } = await struckBy('wrong_amount');
    expect((await adapter.send(request)).evidence.amount).toBe(request.amount + 1);
    expect((await adapter.lookup(request)).evidence.amount).toBe(request.amount);
  });
});

describe('closing a charge', () => {
  test.each([
    ['late', 'closed', []],
    ['not_found', 'unknown', ['charge']],
  ] as const)('during %s is %s', async (type, kind, movements) => {
    const request = chargeRequest();
    const fault = await sandbox.addFault({ type, reference: request.reference });
    await adapter.send(request);
    expect((await adapter.close(request)).kind).toBe(kind);
    await fault.release();
    expect(await moved(request)).toEqual(movements);
  });

  test.each([
    ['drop_before', 'succeeded'],
    ['drop_after', 'closed'],
  ] as const)('is unknown after %s, and a later send has %s', async (type, kind) => {
    const request = chargeRequest();
    await sandbox.addFault({ type, call: 'close', reference: request.reference });
    expect([(await adapter.close(request)).kind, (await adapter.send(request)).kind]).toEqual(['unknown', kind]);
  });
});

test('a lookup can be told to deny a charge', async () => {
  const request = chargeRequest();
  await sandbox.addFault({ type: 'not_found', call: 'lookup', reference: request.reference });
  await adapter.send(request);
  expect([(await adapter.lookup(request)).kind, (await adapter.lookup(request)).kind]).toEqual(['absent', 'succeeded']);
});

describe.concurrent('sources', () => {
  test.for([
    ['tok_slow', 'succeeded'],
    ['tok_slow_reply', 'succeeded'],
    ['tok_trickle', 'succeeded'],
    ['tok_reply_lost', 'unknown'],
    ['tok_drop_after', 'unknown'],
    ['tok_error_after', 'unknown'],
    ['tok_garbage', 'unknown'],
    ['tok_late', 'unknown'],
  ])('%s answers %s, and pays with no resend', async ([source, kind], { expect }) => {
    const request = chargeRequest(source);
    expect((await adapter.send(request)).kind).toBe(kind);
    await expect.poll(async () => (await adapter.lookup(request)).kind).toBe('succeeded');
    expect(await moved(request)).toEqual(['charge']);
  });

  test.for(['tok_drop_before', 'tok_error_before'])('%s pays on the resend', async (source, { expect }) => {
    const request = chargeRequest(source);
    expect([(await adapter.send(request)).kind, await moved(request)]).toEqual(['unknown', []]);
    expect([(await adapter.send(request)).kind, await moved(request)]).toEqual(['succeeded', ['charge']]);
  });

  test('tok_never_ends pays, and only a deadline ends its reply', async ({ expect }) => {
    const [request, deadline] = [chargeRequest('tok_never_ends'), new AbortController()];
    const outcome = adapter.send(request, deadline.signal);
    await expect.poll(() => moved(request)).toEqual(['charge']);
    deadline.abort();
    expect(await outcome).toEqual({ kind: 'unknown', reason: 'timeout' });
  });

  test('tok_wrong_amount takes the right amount and never says so', async ({ expect }) => {
    const request = chargeRequest('tok_wrong_amount');
    const wrong = { evidence: { amount: request.amount + 1 } };
    expect([await adapter.send(request), await adapter.lookup(request)]).toMatchObject([wrong, wrong]);
    expect(await sandbox.movements(request.reference)).toMatchObject([{ amount: request.amount }]);
  });
});
