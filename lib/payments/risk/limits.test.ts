import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { decideChallenge } from '@/e2e/support/sandbox-control';
import { MINUTE_MS } from '@/lib/domain/limits';
import type { Payment } from '@/lib/domain/payment';
import { fetchAction } from '@/lib/payments/attempts';
import { keyed, startTestEngine, type TestEngine, watchBackground } from '@/lib/payments/engine.fixtures';
import { CLIENT_ADDRESS_HEADER, trustedAddress } from '@/lib/platform/own-server';
import type { RiskSettings } from '@/lib/platform/settings';

let t: TestEngine;
beforeEach(async () => {
  // The last of a burst waits for all the others, and its deadline must have no say in its outcome.
  t = await startTestEngine({ deadlineMs: 120_000 });
});
afterEach(() => t.stop());

const outcomeOf = ({ operations }: Payment) => operations.at(-1)?.failureCode ?? 'paid';
const times = <Item>(count: number, make: (index: number) => Promise<Item>) =>
  Promise.all(Array.from({ length: count }, (_, index) => make(index)));
const countOf = (outcomes: string[], outcome: string) => outcomes.filter((other) => other === outcome).length;

/** An engine that shares nothing with another but the database. */
function startProcess(limits: Partial<RiskSettings>) {
  const { settings } = t.parts;
  const engine = t.newEngine({ settings: { ...settings, risk: { ...settings.risk, ...limits } } });
  const { create, attempt } = t.on(engine);
  const idle = watchBackground(engine);
  /** A request may be answered before its charge is, or before the outcome is counted. */
  async function finalOutcomeOf(payment: Payment) {
    await idle();
    return outcomeOf(await t.load(payment));
  }
  return {
    charge: async (source: string, cause = keyed()) => finalOutcomeOf(await create({ source }, cause)),
    pay: async (source: string, address: string) =>
      finalOutcomeOf((await attempt(await create(), source, keyed(), address)).payment),
  };
}

test('a payment takes ten declines, and more once they are old', async () => {
  let payment = await t.create();
  for (let count = 0; count < 10; count++) ({ payment } = await t.attempt(payment, 'tok_declined'));
  ({ payment } = await t.attempt(payment));
  expect([outcomeOf(payment), await t.moved(payment)]).toEqual(['too_many_attempts', []]);

  await t.workAfter(10 * MINUTE_MS);
  expect(outcomeOf((await t.attempt(payment)).payment)).toBe('paid');
});

test.each([
  ['203.0.113.7', '::ffff:203.0.113.7', '203.0.113.8'],
  ['2001:db8:1:2::7', '2001:db8:1:2:ffff::9', '2001:db8:1:3::7'],
])('declines from %s stop %s in another process, and not %s', async (address, same, other) => {
  const [first, second] = [startProcess({ declinesPerAddress: 3 }), startProcess({ declinesPerAddress: 3 })];
  await times(3, () => first.pay('tok_declined', address));

  // Read before any approval, which is stored or not by the time that it took.
  const keys = (await t.engine.database.prisma.rateLimit.findMany()).map(({ key }) => key);
  expect(keys).toEqual([expect.stringMatching(/^declines:[\w-]+$/), expect.stringMatching(/^declines:[\w-]+$/)]);

  expect([await second.pay('tok_ok', same), await second.pay('tok_ok', other)]).toEqual(['too_many_attempts', 'paid']);
});

test('an address is let in again when its window has passed', async () => {
  const { pay } = startProcess({ declinesPerAddress: 1 });
  await pay('tok_declined', '203.0.113.7');
  expect(await pay('tok_ok', '203.0.113.7')).toBe('too_many_attempts');

  await t.engine.database.prisma.rateLimit.updateMany({ data: { expire: 0 } });
  expect(await pay('tok_ok', '203.0.113.7')).toBe('paid');
});

test.each([
  [1, 20],
  [3, 40],
])('a burst of declines over %i processes gets at most %i past a limit of 20', async (count, most) => {
  const processes = Array.from({ length: count }, () => startProcess({ declinesPerMerchant: 20 }));
  const outcomes = await times(150, (index) => processes[index % count].charge('tok_declined'));

  const declined = countOf(outcomes, 'card_declined');
  expect(declined).toBeGreaterThanOrEqual(20);
  expect(declined).toBeLessThanOrEqual(most);
  expect(countOf(outcomes, 'too_many_attempts')).toBe(150 - declined);
});

test('a crowd behind one address, with one decline in four, is never refused', async () => {
  const { pay } = startProcess({ declinesPerAddress: 20, declinesPerMerchant: 20 });
  const outcomes = await times(160, (index) => pay(index % 4 === 3 ? 'tok_declined' : 'tok_ok', '203.0.113.7'));

  expect([countOf(outcomes, 'paid'), countOf(outcomes, 'card_declined')]).toEqual([120, 40]);
});

test('by default, a few hundred declines over the merchant API stop nothing', async () => {
  const { charge } = startProcess({});
  const outcomes: string[] = [];
  // In waves, so that a slow machine's deadlines have no say in the outcomes.
  while (outcomes.length < 300) outcomes.push(...(await times(20, () => charge('tok_declined'))));

  expect(countOf(outcomes, 'card_declined')).toBe(300);
  expect(await charge('tok_ok')).toBe('paid');
});

test('copies and replays of one decline count once', async () => {
  const { charge } = startProcess({ declinesPerMerchant: 2 });
  const cause = keyed();
  await times(10, () => charge('tok_declined', cause));
  await charge('tok_declined', cause);

  expect(await charge('tok_declined')).toBe('card_declined');
  expect([await charge('tok_ok'), await charge('tok_ok', cause)]).toEqual(['too_many_attempts', 'card_declined']);
});

/** The outcome reaches a worker, after the request has been answered. */
async function afterChallenge(decision: 'approve' | 'fail', address?: string) {
  const { payment } = await t.attempt(await t.create(), 'tok_3ds', keyed(), address);
  const { action } = await fetchAction(t.engine, payment, 1, { actor: 'customer', requestId: null });
  await decideChallenge(action?.url ?? '', decision);
  await t.workAfter(5 * MINUTE_MS);
  return outcomeOf(await t.load(payment));
}

test('outcomes that come after 3-D Secure count towards the merchant’s limit, either way', async () => {
  const chargeElsewhere = () => startProcess({ declinesPerMerchant: 1 }).charge('tok_declined');
  expect([await afterChallenge('approve'), await afterChallenge('fail')]).toEqual(['paid', 'authentication_failed']);
  expect(await afterChallenge('fail')).toBe('authentication_failed');
  expect(await chargeElsewhere()).toBe('too_many_attempts');

  expect(await afterChallenge('approve')).toBe('paid');
  expect(await chargeElsewhere()).toBe('card_declined');
});

test('and towards the limit of the address that the attempt came from', async () => {
  const payElsewhere = (address: string) => startProcess({ declinesPerAddress: 1 }).pay('tok_ok', address);
  expect(await afterChallenge('fail', '203.0.113.7')).toBe('authentication_failed');

  expect([await payElsewhere('203.0.113.7'), await payElsewhere('203.0.113.8')]).toEqual(['too_many_attempts', 'paid']);
});

test('good charges share their queries', async () => {
  const { charge } = startProcess({});
  await charge('tok_ok');
  const query = vi.spyOn(t.engine.database.pool, 'query');
  await times(200, () => charge('tok_ok'));

  const counting = query.mock.calls.filter((call) => JSON.stringify(call[0]).includes('rate_limits'));
  // There is one a second, so a slow machine makes more.
  expect(counting.length).toBeLessThan(100);
});

test("an address is not believed without Marra's own server in front", () => {
  expect(trustedAddress(new Headers({ [CLIENT_ADDRESS_HEADER]: '203.0.113.7' }))).toBeNull();
});
