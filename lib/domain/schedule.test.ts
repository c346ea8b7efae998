import { expect, test } from 'vitest';
import { decide } from './decide';
import { CARD, inputOf, Story } from './decide.fixtures';

test.each([
  ['is not known yet', undefined, 1_250],
  ['is very fast', 5, 400],
  ['takes 200 ms', 200, 600],
  ['is slow', 1_000, 1_250],
])('a charge to a provider that %s is committed with its lookup already due', (_name, usualSendMs, afterMs) => {
  const { payment, now } = new Story();
  const attempt = { type: 'attempt', number: 1, charge: CARD, notAfter: null, email: null, locale: null } as const;

  expect(decide(payment, inputOf(attempt, { usualSendMs }), now)).toMatchObject({
    calls: [{ kind: 'send' }],
    payment: { operations: [{ nextCheckAt: new Date(now.getTime() + afterMs) }] },
  });
});
