import { describe, expect, test } from 'vitest';
import {
  ABSENT,
  CHALLENGED,
  CLOSED,
  charging,
  DECLINED,
  NOT_SENT,
  paid,
  REJECTED,
  Story,
  UNKNOWN,
} from '../decide.fixtures';
import { DAY_MS, HOUR_MS, MINUTE_MS, OVERDUE_MS } from '../limits';

describe('the commit that creates a charge', () => {
  test('counts its first send as begun, and schedules its check', () => {
    const story = charging();
    expect(story.operation).toMatchObject({ sends: 1, sendState: 'in_flight', status: 'processing' });
    expect(story.operation.nextCheckAt).not.toBeNull();
    expect(story.calls).toEqual(['send']);
  });

  test('derives the provider key, so a restored database asks under the same one', () => {
    expect(charging().operation.providerKey).toBe(new Story().wait(5_000).attempt().operation.providerKey);
    const others = [
      charging().hears('send', DECLINED).attempt(),
      new Story({ keySeed: 'other' }).attempt(),
      charging(),
    ];
    expect(new Set(others.map((story) => story.operation.providerKey)).size).toBe(3);
  });
});

describe('success', () => {
  test('is booked once, with the ledger id on its event', () => {
    const story = paid();
    const [transfer] = story.transfers;
    expect(story.payment).toMatchObject({ status: 'succeeded', amountCaptured: 1000, dueAt: null });
    expect(transfer).toMatchObject({ debit: 'provider_balance', credit: 'sales', amount: 1000, currency: 'SAR' });
    expect(story.last.changes?.events[0]).toMatchObject({ type: 'operation.succeeded', ledgerId: transfer?.id });
    expect(story.hearsYes('lookup').last.changes).toBeNull();
  });

  test.each([{ amount: 999 }, { currency: 'USD' }, { account: 'other' }, { mode: 'live' }])(
    'is not believed with %o',
    (evidence) => {
      const story = charging();
      story.hears('send', story.yes('succeeded', evidence));
      expect(story.payment.status).toBe('verifying');
      expect(story.transfers).toEqual([]);
      expect(story.last.changes?.events[0]?.detail.fields).toBe(Object.keys(evidence)[0]);
    },
  );

  test('a hold that was not asked for is not a result', () => {
    expect(charging().hearsYes('send', 'authorized').payment.status).toBe('processing');
  });
});

describe('silence', () => {
  test('is verifying, and is looked up at once', () => {
    const story = charging().hears('send', UNKNOWN);
    expect(story.payment.status).toBe('verifying');
    expect(story.calls).toEqual(['lookup']);
  });

  test('never becomes a failure by age', () => {
    const story = charging().hears('send', UNKNOWN);
    for (let day = 0; day < 30; day++) {
      story.wait(DAY_MS).do({ type: 'lapse' }).check();
      expect(story.calls).toEqual(['close']);
      expect(story.hears('close', day % 2 ? UNKNOWN : ABSENT).payment.status).toBe('verifying');
    }
  });

  test('that repeats moves the next check and not the version', () => {
    const story = charging().hears('send', UNKNOWN).wait(2_000).hears('lookup', UNKNOWN);
    expect(story.last.changes).toBeNull();
    expect(story.last.postponements[0]?.until?.getTime()).toBeGreaterThan(story.now.getTime());
  });
});

describe('absent', () => {
  test('leads to a resend of the same key, committed before it is made', () => {
    const story = charging();
    const { providerKey, source } = story.operation;
    story.resent();
    expect(story.calls).toEqual(['send']);
    expect(story.last.changes?.operations[0]).toMatchObject({ providerKey, source, sends: 2, status: 'verifying' });
  });

  test('changes nothing while a send is still out', () => {
    const story = charging().wait(9_999).hears('lookup', ABSENT);
    expect(story.last).toMatchObject({ changes: null, calls: [] });
  });

  test('backs off further before each resend, and closes after the last', () => {
    const story = charging();
    const pauses: number[] = [];
    while (story.calls[0] === 'send') {
      const endedAt = story.hears('send', UNKNOWN).hears('lookup', ABSENT).now.getTime();
      while (story.calls.length === 0) story.wait(25).hears('lookup', ABSENT);
      pauses.push(story.now.getTime() - endedAt);
    }
    expect(story.operation).toMatchObject({ sends: 8, status: 'verifying', closing: 'not_completed' });
    const beforeResends = pauses.slice(0, -1);
    expect(beforeResends).toEqual(beforeResends.toSorted((a, b) => a - b));
    expect(beforeResends[0]).toBeGreaterThan(0);
  });

  test('past the window closes the key, and only the close fails the attempt', () => {
    const story = charging()
      .hears('send', UNKNOWN)
      .wait(5 * MINUTE_MS)
      .hears('lookup', ABSENT);
    expect(story.calls).toEqual(['close']);
    expect(story.last.changes?.operations[0]).toMatchObject({ closing: 'not_completed', status: 'verifying' });
    expect(story.hears('close', CLOSED).payment.status).toBe('open');
  });

  test.each([
    ['cannot deduplicate', { resendable: [] }, 1_000],
    ['may have forgotten the key of', {}, DAY_MS - 5_000],
  ])('never resends a refund that the provider %s', (_, traits, ageMs) => {
    const story = paid(traits)
      .do({ type: 'refund', amount: 100 })
      .hears('send', UNKNOWN)
      .wait(ageMs)
      .hears('lookup', ABSENT);
    expect(story.calls).toEqual([]);
    expect(story.operation).toMatchObject({ status: 'verifying', sends: 1 });
  });
});

describe('an error describes one send', () => {
  test.each([
    [REJECTED, 'invalid_source'],
    [NOT_SENT, 'provider_unavailable'],
  ])('%o fails the only send, and never a later one', (outcome, code) => {
    expect(charging().hears('send', outcome).operation).toMatchObject({ status: 'failed', failureCode: code });
    expect(charging().resent().hears('send', outcome).payment.status).toBe('verifying');
  });

  test.each([REJECTED, NOT_SENT])('%o from a lookup says nothing of the send', (outcome) => {
    expect(charging().wait(10_000).hears('lookup', outcome).payment.status).toBe('verifying');
  });

  test('a rejected resend is looked up and closed, not sent again', () => {
    const story = charging().resent().hears('send', REJECTED);
    expect(story.calls).toEqual(['lookup']);
    expect(story.wait(10_000).hears('lookup', ABSENT).calls).toEqual(['close']);
  });

  test('a refund that was not sent waits its turn, even where it cannot be resent', () => {
    const story = paid({ resendable: [] }).do({ type: 'refund', amount: 100 }).hears('send', NOT_SENT);
    expect(story.operation).toMatchObject({ status: 'processing', sends: 0 });
    expect(story.wait(1_000).check().calls).toEqual(['send']);
  });
});

describe('an answer read before the latest change', () => {
  test('is fetched again, not applied', () => {
    const story = charging();
    const atFirstSend = story.operation;
    story.wait(10_000).hears('lookup', ABSENT).wait(1_000).hears('lookup', ABSENT).hears('send', REJECTED, atFirstSend);
    expect(story.last).toMatchObject({ changes: null, calls: [{ kind: 'lookup' }] });
  });
});

describe('closing', () => {
  const closing = (story: Story) => story.do({ type: 'abandon', number: 1 });

  test('that finds the charge paid is paid', () => {
    expect(closing(charging()).hearsYes('close').payment.status).toBe('succeeded');
  });

  test('accepts no hold, customer action, resend or prepare result', () => {
    const manual = closing(new Story({ capture: 'manual' }).attempt()).wait(10_000);
    for (const outcome of [manual.yes('authorized'), CHALLENGED, ABSENT]) {
      expect(manual.hears('lookup', outcome).calls).toEqual(['close']);
      expect(manual.payment.status).toBe('verifying');
    }
    const prepared = closing(charging({ prepares: true })).hears('prepare', { kind: 'prepared', providerId: 'p_1' });
    expect(prepared.calls).toEqual([]);
    expect(prepared.operation.providerId).toBeNull();
  });
});

test('a prepared id is committed before the send', () => {
  const story = charging({ prepares: true });
  expect(story.calls).toEqual(['prepare']);
  story.hears('prepare', { kind: 'prepared', providerId: 'p_1' });
  expect(story.last).toMatchObject({
    changes: { operations: [{ providerId: 'p_1', sends: 1 }] },
    calls: [{ kind: 'send' }],
  });
});

test('3-D Secure has its own deadline, and is then closed', () => {
  const story = charging().hears('send', CHALLENGED);
  expect(story.wait(15 * MINUTE_MS - 1).check().calls).toEqual(['lookup']);
  expect(story.hears('lookup', CHALLENGED).last.postponements[0]?.until).toEqual(story.operation.actionDeadline);
  expect(story.wait(1).check().hears('close', CLOSED).operation.failureCode).toBe('authentication_expired');
});

test('a charge is not resent after five minutes, even while 3-D Secure has time left', () => {
  expect(
    charging()
      .hears('send', CHALLENGED)
      .wait(5 * MINUTE_MS)
      .hears('lookup', ABSENT).calls,
  ).toEqual(['close']);
});

test('a refund’s resends outlast hours of failing sends', () => {
  const story = paid().do({ type: 'refund', amount: 100 }).hears('send', UNKNOWN);
  for (let minute = 0; minute < 6 * 60; minute++) {
    if (story.wait(60_000).hears('lookup', ABSENT).calls.includes('send')) story.hears('send', UNKNOWN);
  }
  expect(story.wait(2 * HOUR_MS).hears('lookup', ABSENT).calls).toEqual(['send']);
});

test('a lost reply after a mismatch adds no line and no second case', () => {
  const story = new Story({ flow: 'direct' });
  story.hears('send', story.yes('succeeded', { amount: 999 }));
  const { version } = story.payment;
  expect(story.check().hears('lookup', UNKNOWN).payment.version).toBe(version);
  expect(story.wait(OVERDUE_MS).check().payment).toMatchObject({ status: 'verifying', cases: [{ kind: 'mismatch' }] });
});
