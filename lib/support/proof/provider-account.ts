import { pagesOf } from '@/lib/books/pages';
import { causeOf, type Movement } from '@/lib/domain/ledger';
import { MINUTE_MS } from '@/lib/domain/limits';
import { type Operation, operationsOf, type Payment } from '@/lib/domain/payment';
import { after } from '@/lib/domain/schedule';
import { callProvider } from '@/lib/payments/call-provider';
import type { Engine } from '@/lib/payments/engine';
import { inspectCharge } from '@/lib/payments/read-provider';
import { describeError } from '@/lib/platform/log';

/** How far around the attempts' sends the account's list is read. */
export const SEARCH_MARGIN_MS = 10 * MINUTE_MS;
const MAX_SEARCH_PAGES = 100;
const SEARCH_DEADLINE_MS = MINUTE_MS;

/** What the provider says now that it moved for one payment. */
export interface ProviderAccount {
  /** Oldest first. */
  movements: Movement[];
  /** False if any question went unanswered, so that there may be others. */
  isWhole: boolean;
}

/** Null if the provider did not say. */
async function movementsOf(engine: Engine, payment: Payment, attempt: Operation): Promise<Movement[] | null> {
  let { providerId } = attempt;
  if (!providerId) {
    const { outcome } = await callProvider(engine, payment, { kind: 'lookup', operationId: attempt.id });
    providerId = ('providerId' in outcome && outcome.providerId) || null;
    if (!providerId) return outcome.kind === 'absent' || outcome.kind === 'closed' ? [] : null;
  }
  const outcome = await inspectCharge(engine, payment.providerAccountId, providerId);
  if (outcome.kind === 'absent') return [];
  return outcome.kind === 'activity' ? outcome.movements : null;
}

/** A resend that ran as a new charge would have an id that we never learned, so only the account's list shows it. */
async function searchList(engine: Engine, payment: Payment, attempts: Operation[]): Promise<Movement[] | null> {
  const [first] = attempts;
  if (!first) return [];
  const lastSend = new Date(Math.max(...attempts.map(({ sendEndsAt }) => sendEndsAt.getTime())));
  const period = { from: after(first.createdAt, -SEARCH_MARGIN_MS), to: after(lastSend, SEARCH_MARGIN_MS) };
  const account = await engine.accounts.get(payment.providerAccountId);
  const found: Movement[] = [];
  let pages = 0;
  try {
    for await (const page of pagesOf(
      account,
      account.adapter.movements,
      period,
      AbortSignal.timeout(SEARCH_DEADLINE_MS),
    )) {
      if (++pages > MAX_SEARCH_PAGES) return null;
      found.push(
        ...page.filter(
          ({ reference, operationId }) =>
            reference === payment.reference || attempts.some(({ id }) => id === operationId),
        ),
      );
    }
    return found;
  } catch (error) {
    engine.log.warn({ paymentId: payment.id, error: describeError(error) }, 'the provider did not list its movements');
    return null;
  }
}

export async function fetchProviderAccount(engine: Engine, payment: Payment): Promise<ProviderAccount> {
  const attempts = operationsOf(payment, 'charge').filter(({ sends }) => sends > 0);
  const lists = await Promise.all([
    searchList(engine, payment, attempts),
    ...attempts.map((attempt) => movementsOf(engine, payment, attempt)),
  ]);
  const distinct = new Map(lists.flatMap((list) => list ?? []).map((movement) => [causeOf(movement), movement]));
  const movements = [...distinct.values()].sort((a, b) => a.at.getTime() - b.at.getTime());
  return { movements, isWhole: !lists.includes(null) };
}
