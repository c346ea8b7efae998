import { setTimeout as sleep } from 'node:timers/promises';
import { HOUR_MS } from '@/lib/domain/limits';
import type { Account } from '@/lib/payments/accounts';
import { withDeadline } from '@/lib/payments/deadline';
import type { Page, PagedCall, Period } from '@/lib/providers/port';

/** How far a provider's time for a movement may be from ours, either way. */
export const CLOCK_MARGIN_MS = HOUR_MS;
/** One lost reply must not waste a long run. */
const MAX_TRIES = 4;
const FIRST_RETRY_MS = 250;

/** For a call that only reads. It throws if its last try does. */
export async function readPatiently<Result extends object>(
  { traits }: Account,
  read: (signal: AbortSignal) => Promise<Result>,
  stop?: AbortSignal,
): Promise<Result> {
  for (let tries = 1; ; tries++) {
    stop?.throwIfAborted();
    try {
      const result = await withDeadline<Result | null>(traits.deadlineMs, null, read);
      if (!result) throw new Error('The provider did not answer in time');
      return result;
    } catch (error) {
      if (tries === MAX_TRIES) throw error;
      await sleep(FIRST_RETRY_MS * 2 ** (tries - 1) * (0.5 + Math.random() / 2));
    }
  }
}

/** One of the provider's lists, a page at a time. */
export async function* pagesOf<Item>(
  account: Account,
  list: PagedCall<Item>,
  period: Period,
  stop?: AbortSignal,
): AsyncGenerator<Item[]> {
  let cursor: string | null = null;
  do {
    const asked: string | null = cursor;
    const page: Page<Item> = await readPatiently(
      account,
      (signal) => list.call(account.adapter, period, asked, signal),
      stop,
    );
    if (page.cursor !== null && page.cursor === asked) throw new Error("The provider's list does not advance");
    yield page.items;
    cursor = page.cursor;
  } while (cursor !== null);
}
