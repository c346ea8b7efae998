import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ABSENT, DECLINED, TRAITS, UNKNOWN } from '@/lib/domain/decide.fixtures';
import type { Outcome } from '@/lib/domain/outcome';
import { Breaker } from './breaker';
import { Gate } from './gate';

const RESET: Outcome = { kind: 'unknown', reason: 'ECONNRESET' };
const never = () => new Promise<Outcome>(() => {});

beforeEach(() => {
  vi.useFakeTimers();
  vi.advanceTimersByTime(60_000);
});
afterEach(() => {
  vi.useRealTimers();
});

function setUp(traits = {}) {
  const provider = { isUp: true };
  let passed = 0;
  const gate = new Gate(
    { ...TRAITS, ...traits },
    new Breaker(
      async () => provider.isUp,
      () => {},
    ),
  );
  async function hear(outcome: Outcome, count: number) {
    for (let n = 0; n < count; n++) await gate.pass(true, async () => outcome);
    await vi.advanceTimersByTimeAsync(1);
  }
  /** How many calls get through in a second, when far more are offered. */
  async function throughput() {
    passed = 0;
    const call = async (): Promise<Outcome> => {
      passed += 1;
      return ABSENT;
    };
    for (let tick = 0; tick < 10; tick++) {
      for (let n = 0; n < 300; n++) void gate.pass(false, call);
      await vi.advanceTimersByTimeAsync(100);
    }
    return passed;
  }
  return { provider, gate, hear, throughput };
}

test('lost replies from a provider that answers its ping refuse nobody', async () => {
  const { gate, hear } = setUp();
  await hear(RESET, 20);
  expect([gate.isAvailable, gate.breaker.state]).toEqual([true, 'closed']);
});

test('a provider that is down gets no call until a ping is answered', async () => {
  const { provider, gate, hear } = setUp();
  provider.isUp = false;
  await hear(RESET, 3);
  const call = vi.fn(never);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(await gate.pass(true, call)).toEqual({ kind: 'not_sent', reason: 'provider_down' });
  expect(call).not.toHaveBeenCalled();

  provider.isUp = true;
  await vi.advanceTimersByTimeAsync(3_000);
  expect(gate.isAvailable).toBe(true);
});

test('a provider that hangs is found out before any call reaches its deadline', async () => {
  const { provider, gate } = setUp();
  provider.isUp = false;
  void gate.pass(true, never);
  await vi.advanceTimersByTimeAsync(2_100);
  expect(gate.isAvailable).toBe(false);
});

test('a provider that answers everything but payments is down too', async () => {
  const { gate, hear } = setUp();
  await hear(UNKNOWN, 4);
  await hear(DECLINED, 1);
  await hear(UNKNOWN, 4);
  await hear(ABSENT, 1);
  expect(gate.isAvailable).toBe(true);
  await hear(UNKNOWN, 1);
  expect(gate.isAvailable).toBe(false);
});

test('calls in flight are capped', async () => {
  const { gate } = setUp({ maxCallsInFlight: 2 });
  void gate.pass(true, never);
  void gate.pass(true, never);
  expect(await gate.pass(true, never)).toEqual({ kind: 'not_sent', reason: 'too_many_in_flight' });
});

test('the rate is limited, and after an outage it climbs back instead of flooding', async () => {
  const { provider, gate, hear, throughput } = setUp({ maxCallsPerSecond: 1_000, maxCallsInFlight: 10_000 });
  provider.isUp = false;
  await hear(RESET, 3);
  await vi.advanceTimersByTimeAsync(60_000);
  provider.isUp = true;
  while (gate.breaker.state === 'open') await vi.advanceTimersByTimeAsync(10);

  const rates: number[] = [];
  for (let second = 0; second < 11; second++) rates.push(await throughput());
  expect(rates[0]).toBeLessThan(30);
  expect(Math.max(...rates)).toBeLessThanOrEqual(1_001);
  expect(rates.at(-1)).toBeGreaterThanOrEqual(999);
});

test('sends that time out open the breaker, though each was prepared without trouble', async () => {
  const { gate, hear } = setUp();
  for (let n = 0; n < 5; n++) {
    await hear({ kind: 'prepared', providerId: 'id' }, 1);
    await hear({ kind: 'unknown', reason: 'timeout' }, 1);
  }
  expect(gate.breaker.state).toBe('open');
});

test('the usual time of a send follows a slow answer at once and quick ones slowly, and ignores silence', async () => {
  const { gate } = setUp();
  async function answerAfter(ms: number, outcome: Outcome = DECLINED) {
    const passing = gate.pass(true, () => new Promise((resolve) => setTimeout(resolve, ms, outcome)));
    await vi.advanceTimersByTimeAsync(ms + 1_000);
    await passing;
    return gate.usualSendMs;
  }
  expect(await answerAfter(900, RESET)).toBeUndefined();
  expect([await answerAfter(100), await answerAfter(800), await answerAfter(100)]).toEqual([100, 800, 760]);
});
