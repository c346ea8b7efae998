import { type Action, asNote, type Cause, type KeyRecord, type Refusal, type RequestKey } from '@/lib/domain/decision';
import { eventOf } from '@/lib/domain/event';
import type { Payment } from '@/lib/domain/payment';
import { MAX_RACES, reload, tryChange } from './change';
import type { Engine } from './engine';
import { awaitFirstSend, followBriefly } from './resolve';

export type KeyedCause = Cause & { key: RequestKey };

/** What a key stands for. `payment` is as it is now, not as it was at the first reply. */
export interface Recorded {
  kind: 'recorded';
  payment: Payment;
  operationId: string | null;
  refusal: Refusal | null;
  isReplay: boolean;
}

/** Nothing was stored, and the key is as it was. */
export interface Unrecorded {
  kind: 'unrecorded';
  code:
    | 'idempotency_key_conflict'
    | 'rate_limited'
    | 'not_supported_by_provider'
    | 'provider_unavailable'
    | 'risk_unavailable';
  field?: string;
  message?: string;
}

export type Submitted = Recorded | Unrecorded;

export type Plan = { kind: 'planned'; payment: Payment; action: Action } | Unrecorded;

/**
 * Gives a request its effect once. The key is looked for before `plan` runs, so a replay is never
 * judged against today's state, and again after a lost race, which may have been lost to a twin.
 */
export async function once(
  engine: Engine,
  cause: KeyedCause,
  plan: (race: number) => Promise<Plan>,
): Promise<Submitted> {
  for (let race = 0; race < MAX_RACES; race++) {
    const used = await engine.store.findKey(cause.key);
    if (used) return replay(engine, used, cause);

    const planned = await plan(race);
    if (planned.kind === 'unrecorded') return planned;
    const decision = await tryChange(engine, planned.payment, planned.action, cause);
    if (!decision) continue;

    const payment = await followBriefly(engine, decision, cause);
    return { kind: 'recorded', payment, operationId: decision.operationId, refusal: decision.refusal, isReplay: false };
  }
  throw new Error(`Request ${cause.requestId} lost ${MAX_RACES} races in a row`);
}

/** The first race is run with the payment that the caller loaded. A later one follows someone else's commit. */
export function paymentForRace(engine: Engine, loaded: Payment, race: number): Payment | Promise<Payment> {
  return race === 0 ? loaded : reload(engine, loaded.id);
}

/** `once` for a request about a payment that the caller has just loaded. */
export function onceOn(engine: Engine, loaded: Payment, cause: KeyedCause, action: Action): Promise<Submitted> {
  return once(engine, cause, async (race) => ({
    kind: 'planned',
    payment: await paymentForRace(engine, loaded, race),
    action,
  }));
}

async function replay(engine: Engine, used: KeyRecord, cause: KeyedCause): Promise<Submitted> {
  if (used.fingerprint !== cause.key.fingerprint) return { kind: 'unrecorded', code: 'idempotency_key_conflict' };

  const { paymentId, operationId, refusal } = used;
  const [loaded] = await Promise.all([reload(engine, paymentId), noteReplay(engine, used, cause)]);
  const payment = await awaitFirstSend(engine, loaded, operationId);
  return { kind: 'recorded', payment, operationId, refusal, isReplay: true };
}

async function noteReplay(engine: Engine, { paymentId, operationId }: KeyRecord, cause: KeyedCause): Promise<void> {
  if (!engine.notes.take(paymentId)) return engine.metrics.replays.inc();
  const note = asNote({ ...eventOf(paymentId, 'request.replayed', {}, cause, engine.now()), operationId });
  // The answer matters more than its note, so a note that cannot be written is only logged.
  await engine.background(engine.store.commit(note));
}
