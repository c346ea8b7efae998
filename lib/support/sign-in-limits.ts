import { hash } from 'node:crypto';
import { perProcess } from '@/lib/platform/per-process';
import { type Counters, openCounters } from '@/lib/store/counters';
import { database } from '@/lib/store/database';

const WINDOW_SECONDS = 5 * 60;
const DAY_SECONDS = 24 * 60 * 60;
export const FAILURES_PER_ADDRESS = 10;
/** Holds when guesses come from many addresses. It is the higher limit, so one address cannot lock anyone out. */
const FAILURES_PER_ACCOUNT = 30;

const WRONG_CODES_PER_WINDOW = 5;
/** Three codes in a million are right at any time, so the short limit alone would fall to a patient guesser. */
const WRONG_CODES_PER_DAY = 30;

const brief = perProcess('signInLimits', () => openCounters(database(), 'sign-in', WINDOW_SECONDS));
const daily = perProcess('dailySignInLimits', () => openCounters(database(), 'sign-in-day', DAY_SECONDS));

/** Someone who gives a password, or a code of the named factor. */
export type Claimant =
  | {
      /** Null when the server does not know it. All such clients share one allowance. */
      address: string | null;
      email: string;
    }
  | { factor: string };

export interface Limited {
  kind: 'limited';
  waitMs: number;
}

function allowances(claimant: Claimant): { counter: Counters; key: string; limit: number }[] {
  if ('factor' in claimant) {
    return [
      { counter: brief(), key: `factor:${claimant.factor}`, limit: WRONG_CODES_PER_WINDOW },
      { counter: daily(), key: `factor:${claimant.factor}`, limit: WRONG_CODES_PER_DAY },
    ];
  }
  return [
    { counter: brief(), key: `address:${claimant.address}`, limit: FAILURES_PER_ADDRESS },
    // Hashed, because people type their password into the email box.
    { counter: brief(), key: `account:${hash('sha256', claimant.email)}`, limit: FAILURES_PER_ACCOUNT },
  ];
}

/**
 * Counts a try as failed before it is made, so that concurrent guesses cannot pass a limit together.
 * Returns how long to wait if a limit is spent.
 */
export async function countTry(claimant: Claimant): Promise<Limited | null> {
  for (const { counter, key, limit } of allowances(claimant)) {
    const { consumedPoints, msBeforeNext } = await counter.penalty(key);
    if (consumedPoints > limit) return { kind: 'limited', waitMs: msBeforeNext };
  }
  return null;
}

/** Takes back a try that succeeded, so that an office behind one address can all sign in at nine. */
export async function forgiveTry(claimant: Claimant): Promise<void> {
  await Promise.all(allowances(claimant).map(({ counter, key }) => counter.reward(key)));
}
