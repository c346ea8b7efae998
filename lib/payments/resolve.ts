import type { Action, Cause, Decision } from '@/lib/domain/decision';
import { isSendInFlight, type Payment, pendingOperation } from '@/lib/domain/payment';
import { callProvider } from './call-provider';
import { change } from './change';
import type { Engine } from './engine';

/** Calls made back to back. Whatever is left by then has a `nextCheckAt`, and falls to a worker. */
const MAX_CALLS_IN_A_ROW = 12;
/** How long a request waits for the provider before it answers that the outcome is not known yet. */
export const REQUEST_WAIT_MS = 5_000;

/** Makes the calls that a committed decision asked for, commits each answer, and goes on as those ask. */
export async function follow(
  engine: Engine,
  committed: Decision,
  cause: Cause,
  budget = MAX_CALLS_IN_A_ROW,
): Promise<void> {
  if (budget === 0) return;
  // The request's key was spent on the first commit.
  const unkeyed = { actor: cause.actor, requestId: cause.requestId };
  await Promise.all(
    committed.calls.map(async (call) => {
      const answer = await callProvider(engine, committed.payment, call);
      await follow(engine, await change(engine, committed.payment, answer, unkeyed), unkeyed, budget - 1);
    }),
  );
}

export async function changeAndFollow(engine: Engine, payment: Payment, action: Action, cause: Cause): Promise<void> {
  await follow(engine, await change(engine, payment, action, cause), cause);
}

/** Follows a decision for as long as a request may wait. The calls go on after that, unwatched. */
export function followBriefly(engine: Engine, committed: Decision, cause: Cause): Promise<Payment> {
  const { payment, calls } = committed;
  if (calls.length === 0) return Promise.resolve(payment);
  // A worker may learn the outcome first, while our own call hangs.
  const isAnswered = (latest: Payment): boolean =>
    latest.version > payment.version &&
    latest.operations.every(
      ({ id, status }) =>
        (status !== 'processing' && status !== 'verifying') ||
        !(calls.some((call) => call.operationId === id) || id === pendingOperation(latest)?.id),
    );
  const orAfter = engine.background(follow(engine, committed, cause));
  return engine.watcher.until(payment, { isDone: isAnswered, timeoutMs: REQUEST_WAIT_MS, orAfter });
}

/** For a copy of a request that is still running. It waits for that one's result, and starts nothing. */
export function awaitFirstSend(engine: Engine, payment: Payment, operationId: string | null): Promise<Payment> {
  const isDone = (latest: Payment): boolean =>
    !latest.operations.some(
      (operation) =>
        operation.id === operationId && operation.status === 'processing' && isSendInFlight(operation, engine.now()),
    );
  return engine.watcher.until(payment, { isDone, timeoutMs: REQUEST_WAIT_MS });
}
