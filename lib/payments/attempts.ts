import type { AttemptRequest } from '@/lib/contract/requests';
import type { Action, Cause, Refusal } from '@/lib/domain/decision';
import type { CustomerAction } from '@/lib/domain/outcome';
import { attemptNumbered, emailAfterAttempt, type Payment } from '@/lib/domain/payment';
import { onceAdmitted, type Verdict } from './admission';
import { callProvider } from './call-provider';
import { change, decideNow, reload } from './change';
import { chargeIntent, DEFAULT_METHOD, unsupported } from './charge-intent';
import { withDeadline } from './deadline';
import type { Engine } from './engine';
import { type KeyedCause, paymentForRace, type Submitted } from './once';
import { followBriefly, REQUEST_WAIT_MS } from './resolve';

export async function beginAttempt(
  engine: Engine,
  loaded: Payment,
  request: AttemptRequest,
  cause: KeyedCause,
  address: string | null = null,
): Promise<Submitted> {
  const account = await engine.accounts.get(loaded.providerAccountId);
  const { methods } = account.traits;
  const { source, method = DEFAULT_METHOD } = request;
  const addressHash = address && engine.risk.limits.hashOf(address);
  return onceAdmitted(engine, account, cause, async (race, reasonToBlock) => {
    if (!methods.includes(method)) return unsupported('method', `It takes ${methods.join(', ')}`);
    const payment = await paymentForRace(engine, loaded, race);
    const attempt = (blocked: Verdict): Action => ({
      type: 'attempt',
      number: request.attempt,
      charge: chargeIntent(engine, source, method, blocked, addressHash),
      notAfter: request.not_after ? new Date(request.not_after) : null,
      email: request.email ?? null,
      locale: request.locale ?? null,
    });
    // An attempt that is going to be refused is not judged, and without a verdict it could never be sent.
    const unjudged = attempt('risk_unavailable');
    const trial = await decideNow(engine, payment, unjudged, cause);
    if (trial.refusal) {
      // A refusal is stored under its key, and whoever has the page's address can make up keys for ever.
      if (!trial.changes?.payment && !engine.notes.take(payment.id))
        return { kind: 'unrecorded', code: 'rate_limited' };
      return { kind: 'planned', payment, action: unjudged };
    }

    const { customerEmail } = emailAfterAttempt(payment, request.email ?? null);
    const blocked = await reasonToBlock({ payment: { ...payment, customerEmail }, method, address });
    return { kind: 'planned', payment, action: attempt(blocked) };
  });
}

/** Withdrawing and abandoning need no key: asked twice, they do the same as asked once. */
export async function endAttempt(
  engine: Engine,
  payment: Payment,
  action: Action & { type: 'withdraw' | 'abandon' },
  cause: Cause,
): Promise<{ payment: Payment; refusal: Refusal | null }> {
  const decision = await change(engine, payment, action, cause);
  return { payment: await followBriefly(engine, decision, cause), refusal: decision.refusal };
}

/** The 3-D Secure step is never stored, so it is fetched from the provider each time that it is wanted. */
export async function fetchAction(
  engine: Engine,
  payment: Payment,
  number: number,
  cause: Cause,
): Promise<{ payment: Payment; action: CustomerAction | null }> {
  const attempt = attemptNumbered(payment, number);
  if (attempt?.status !== 'requires_action') return { payment, action: null };

  const lookup = { kind: 'lookup', operationId: attempt.id } as const;
  const answer = await withDeadline(REQUEST_WAIT_MS, null, () => callProvider(engine, payment, lookup));
  if (!answer) return { payment, action: null };
  // Loaded again, because the attempt may have begun to close while the provider was asked.
  const answered = await change(engine, await reload(engine, payment.id), answer, cause);
  const latest = await followBriefly(engine, answered, cause);
  if (answer.outcome.kind !== 'requires_action') return { payment: latest, action: null };

  const released = await change(engine, latest, { type: 'release_action', number }, cause);
  return { payment: released.payment, action: released.refusal ? null : answer.outcome.action };
}
