import { type Backoff, backoffMs } from '@/lib/domain/backoff';
import { type Call, type CallOptions, type Connection, pause, requireWhole } from './connection';
import type { Doubt, Failed, Refused, Unknown } from './results';
import type { Payment, Problem, Refund } from './shapes';

const POLL_BACKOFF: Backoff = { firstMs: 400, maxMs: 5_000 };
const KEY = /^[ -~]{8,255}$/;
/** These turn a send back without saying what became of another that had the same key. */
const BLIND_TO_EARLIER_CALLS: Problem['code'][] = ['unauthorized', 'idempotency_key_conflict'];

export type IntentOptions = CallOptions & {
  /** How long to keep asking once Marra says that the outcome is not known yet. By default, not at all. */
  waitMs?: number | undefined;
} & (
    | {
        /** The `Idempotency-Key`. Store your own first, and a crash cannot lose it. By default, a random one. */
        key?: string | undefined;
        resume?: undefined;
      }
    | {
        /** The key of a call whose outcome was `unknown`. */
        resume: string;
        key?: undefined;
      }
  );

export interface Intent<Resource, Result> {
  path: string[];
  body: object;
  /** Null while the outcome is not known. */
  resultOf(resource: Resource, key: string, isPending: boolean): Result | null;
}

/** Reads a payment until `isDone` or the time is up, and gives the last that it saw. */
export async function watch(
  connection: Connection,
  id: string,
  isDone: (payment: Payment) => boolean,
  { untilMs, signal }: CallOptions & { untilMs: number },
): Promise<Payment> {
  for (let polls = 1; ; polls++) {
    const payment = await connection.ask<Payment>({ method: 'GET', path: ['payments', id], expects: 'id', signal });
    const leftMs = untilMs - performance.now();
    if (isDone(payment) || leftMs <= 0) return payment;
    await pause(Math.min(backoffMs(POLL_BACKOFF, polls, Math.random()), leftMs), signal);
  }
}

function verdictOf(problem: Problem, key: string, mayHaveRun: boolean): Failed | Refused | Doubt {
  const { status, retry, payment, failure = null } = problem;
  if (retry === 'same_key') return 'unavailable';
  if (status === 402 && payment) return { outcome: 'failed', key, payment, failure };
  // One that is never to be retried is stored under the key, so it speaks for every send.
  return retry === 'never' || !mayHaveRun ? { outcome: 'refused', key, problem } : 'rejected';
}

/** Sends one intent under one key. Once a send has begun it does not throw: whatever goes wrong is `unknown`. */
export async function pursue<Resource extends Payment | Refund, Result>(
  connection: Connection,
  { path, body, resultOf }: Intent<Resource, Result>,
  options: IntentOptions,
): Promise<Result | Failed | Refused | Unknown<Resource>> {
  const { signal } = options;
  const key = options.resume ?? options.key ?? crypto.randomUUID();
  if (!KEY.test(key)) throw new TypeError('A key must be 8 to 255 printable ASCII characters');
  const untilMs = performance.now() + requireWhole('waitMs', options.waitMs ?? 0, 0);
  const call: Call = { method: 'POST', path, expects: 'id', json: JSON.stringify(body), key, signal };
  let latest: Resource | null = null;
  let seenVersion = 0;
  const unknown = (reason: Doubt, problem: Problem | null = null): Unknown<Resource> => ({
    outcome: 'unknown',
    key,
    reason: signal?.aborted ? 'aborted' : reason,
    latest,
    problem,
  });

  for (;;) {
    const answer = await connection.send(call);
    if (answer.kind === 'silence') return unknown('no_reply');
    if (answer.kind === 'problem') {
      const { problem, sends } = answer;
      const isResend = sends > 1 || latest !== null || options.resume !== undefined;
      const mayHaveRun = isResend || (options.key !== undefined && BLIND_TO_EARLIER_CALLS.includes(problem.code));
      const verdict = verdictOf(problem, key, mayHaveRun);
      return typeof verdict === 'string' ? unknown(verdict, problem) : verdict;
    }
    const resource = answer.body as Resource;
    const result = resultOf(resource, key, answer.status === 202);
    if (result) return result;
    latest = resource;
    if (performance.now() >= untilMs) return unknown('pending');

    // Each replay is a line in the payment's timeline, so the key is sent again only once the payment has changed.
    const shown: Payment | Refund = resource;
    const paymentId = 'payment_id' in shown ? shown.payment_id : shown.id;
    const since = 'version' in shown ? shown.version : seenVersion;
    const hasChanged = ({ version }: Payment): boolean => version > since;
    const payment = await watch(connection, paymentId, hasChanged, { untilMs, signal }).catch(() => null);
    if (!payment || !hasChanged(payment)) return unknown('pending');
    seenVersion = payment.version;
  }
}
