import { describe, expect, test } from 'vitest';
import { decideChallenge } from '@/e2e/support/sandbox-control';
import { merchantAt, RETURN_URL, sandboxForFile } from './sandbox.fixtures';

const sandbox = await sandboxForFile();
const MANUAL = { capture: 'manual' };

describe('accounts', () => {
  test('the first secret binds, and any other is refused', async () => {
    const first = await merchantAt(sandbox.url, 'sk_sandbox_shop_one').charge('k', { currency: 'KWD' });
    expect(first).toMatchObject({
      status: 'succeeded',
      amount: 1000,
      currency: 'KWD',
      account: 'shop',
      mode: 'sandbox',
    });
    for (const key of ['sk_sandbox_shop_two', 'sk_live_shop_one', 'sk_sandbox_shop', '']) {
      const stranger = merchantAt(sandbox.url, key);
      expect(await stranger.charge('other')).toEqual({ http: 401, error: { code: 'invalid_key' } });
      expect(await stranger.moved()).toEqual([]);
    }
  });

  test('keys and charges belong to one account', async () => {
    const [ours, theirs] = [merchantAt(sandbox.url), merchantAt(sandbox.url)];
    const charge = await ours.charge('k');
    expect((await theirs.lookup('k')).http).toBe(404);
    expect((await theirs.refund('r', charge.id)).error.code).toBe('unknown_charge');
    expect((await theirs.charge('k')).id).not.toBe(charge.id);
    expect([await ours.moved(), await theirs.moved()]).toEqual([['charge 1000'], ['charge 1000']]);
  });
});

describe('keys', () => {
  test('fifty sends of one key charge once and get one answer', async () => {
    const merchant = merchantAt(sandbox.url);
    const replies = await Promise.all(Array.from({ length: 50 }, () => merchant.charge('k')));
    expect(replies).toEqual(Array(50).fill(await merchant.lookup('k')));
    expect(await merchant.moved()).toEqual(['charge 1000']);
  });

  test('another key charges again, for the same reference', async () => {
    const merchant = merchantAt(sandbox.url);
    await merchant.charge('one');
    await merchant.charge('two');
    expect(await merchant.moved()).toEqual(['charge 1000', 'charge 1000']);
  });

  test('a key is refused with other parameters, or for another kind', async () => {
    const merchant = merchantAt(sandbox.url);
    const { id } = await merchant.charge('k');
    const conflict = { http: 422, error: { code: 'key_conflict' } };
    expect(await merchant.charge('k', { amount: 999 })).toEqual(conflict);
    expect(await merchant.refund('k', id)).toEqual(conflict);
    expect((await merchant.lookup('k', 'refund')).http).toBe(404);
    expect(await merchant.moved()).toEqual(['charge 1000']);
  });

  test.each([
    [{ amount: 0 }, 'amount'],
    [{ amount: 1.5 }, 'amount'],
    [{ currency: 'sar' }, 'currency'],
    [{ source: 'constructor' }, 'source'],
    [{ return_url: 'javascript:alert(1)' }, 'return_url'],
    [{ tip: 1 }, 'tip'],
  ])('%j is refused by name, and leaves the key free', async (overrides, field) => {
    const merchant = merchantAt(sandbox.url);
    expect(await merchant.charge('k', overrides)).toMatchObject({ http: 400, error: { field } });
    expect((await merchant.charge('k')).status).toBe('succeeded');
  });

  test('a send needs a key, and a body of a sane size', async () => {
    const merchant = merchantAt(sandbox.url);
    expect(await merchant.charge('')).toMatchObject({ http: 400, error: { field: 'idempotency-key' } });
    expect((await merchant.charge('k', { source: 'x'.repeat(20_000) })).http).toBe(413);
    expect(await merchant.moved()).toEqual([]);
  });
});

describe('holds', () => {
  test.each([
    [undefined, 'charge 1000'],
    [400, 'charge 400'],
  ])('a capture of %s moves money once', async (amount, moved) => {
    const merchant = merchantAt(sandbox.url);
    const hold = await merchant.charge('k', MANUAL);
    expect([hold.status, await merchant.moved()]).toEqual(['authorized', []]);
    const capture = await merchant.capture('c', hold.id, amount);
    expect(await merchant.capture('c', hold.id, amount)).toEqual(capture);
    expect((await merchant.capture('c2', hold.id, 1)).decline_code).toBe('charge_not_held');
    expect((await merchant.void('v', hold.id)).decline_code).toBe('charge_not_held');
    expect(await merchant.moved()).toEqual([moved]);
  });

  test('no more is captured than was held, and nothing after a void', async () => {
    const merchant = merchantAt(sandbox.url);
    const hold = await merchant.charge('k', MANUAL);
    expect((await merchant.capture('c', hold.id, 1001)).decline_code).toBe('amount_too_large');
    expect((await merchant.void('v', hold.id)).status).toBe('succeeded');
    expect((await merchant.capture('c2', hold.id)).decline_code).toBe('charge_not_held');
    expect(await merchant.moved()).toEqual([]);
  });
});

describe('refunds', () => {
  test('concurrent refunds stop at what was captured', async () => {
    const merchant = merchantAt(sandbox.url);
    const { id } = await merchant.charge('k', MANUAL);
    await merchant.capture('c', id, 700);
    await Promise.all(Array.from({ length: 10 }, (_, n) => merchant.refund(`r${n}`, id, 300)));
    expect(await merchant.refund('rest', id)).toMatchObject({ status: 'succeeded', amount: 100 });
    expect((await merchant.refund('more', id)).decline_code).toBe('amount_too_large');
    expect(await merchant.moved()).toEqual(['charge 700', 'refund 300', 'refund 300', 'refund 100']);
  });

  test('a declined refund stays declined once it would be allowed', async () => {
    const merchant = merchantAt(sandbox.url);
    const { id } = await merchant.charge('k', MANUAL);
    expect((await merchant.refund('r', id, 100)).decline_code).toBe('charge_not_captured');
    await merchant.capture('c', id);
    expect((await merchant.refund('r', id, 100)).status).toBe('declined');
    expect(await merchant.moved()).toEqual(['charge 1000']);
  });
});

describe('closing', () => {
  test('blocks a key that was never seen', async () => {
    const merchant = merchantAt(sandbox.url);
    const replies = [await merchant.close('k'), await merchant.charge('k'), await merchant.lookup('k')];
    expect(replies.map(({ status }) => status)).toEqual(['closed', 'closed', 'closed']);
    expect(await merchant.moved()).toEqual([]);
  });

  test.each([
    [{}, 'succeeded', ['charge 1000']],
    [{ source: 'tok_declined' }, 'declined', []],
    [MANUAL, 'closed', []],
  ])('a charge of %j is then %s', async (overrides, status, moved) => {
    const merchant = merchantAt(sandbox.url);
    const { id } = await merchant.charge('k', overrides);
    expect((await merchant.close('k')).status).toBe(status);
    expect((await merchant.capture('c', id)).status).toBe('declined');
    expect(await merchant.moved()).toEqual(moved);
  });
});

describe('3-D Secure', () => {
  test.each([
    ['approve', 'succeeded', ['charge 1000']],
    ['fail', 'declined', []],
  ] as const)('only the first decision counts: %s', async (decision, status, moved) => {
    const merchant = merchantAt(sandbox.url);
    const { action_url } = await merchant.charge('k', { source: 'tok_3ds' });
    expect(await merchant.moved()).toEqual([]);
    for (const pressed of [decision, 'approve', 'fail'] as const) {
      expect(await decideChallenge(action_url, pressed)).toBe(RETURN_URL);
    }
    expect([(await merchant.lookup('k')).status, await merchant.moved()]).toEqual([status, moved]);
  });

  test('approving after a close moves nothing', async () => {
    const merchant = merchantAt(sandbox.url);
    const { action_url } = await merchant.charge('k', { source: 'tok_3ds' });
    await merchant.close('k');
    await decideChallenge(action_url, 'approve');
    expect([(await merchant.lookup('k')).status, await merchant.moved()]).toEqual(['closed', []]);
  });

  test('approving a manual charge only holds it', async () => {
    const merchant = merchantAt(sandbox.url);
    await decideChallenge((await merchant.charge('k', { source: 'tok_3ds', ...MANUAL })).action_url, 'approve');
    expect([(await merchant.lookup('k')).status, await merchant.moved()]).toEqual(['authorized', []]);
  });

  test.each([
    ['SAR', 'SAR 0.50'],
    ['KWD', 'KWD 0.050'],
    ['JPY', 'JPY 50'],
  ])('the page shows %s in its own units, and the reference as text', async (currency, shown) => {
    const parameters = { source: 'tok_3ds', amount: 50, currency, reference: '<b>' };
    const { action_url } = await merchantAt(sandbox.url).charge('k', parameters);
    const page = await (await fetch(action_url)).text();
    expect(page).toContain(`<dd>${shown}</dd>`);
    expect(page).toContain('<dd>&lt;b&gt;</dd>');
  });
});
