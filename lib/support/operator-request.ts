import { hash } from 'node:crypto';
import type { Action, Cause, Changes, Decision } from '@/lib/domain/decision';
import type { Payment } from '@/lib/domain/payment';
import { change, decideNow } from '@/lib/payments/change';
import type { Engine } from '@/lib/payments/engine';
import { once, paymentForRace, type Recorded } from '@/lib/payments/once';
import { newId } from '@/lib/platform/ids';
import { type ActionNote, notingAhead } from './action-notes';
import type { Operator } from './sessions';
import { logAhead, type StaffAction, type StaffActionFacts } from './staff-log';

/** No merchant and no payment has this id, so nobody else can take one of its keys. */
const KEY_SCOPE = 'console';

export function byOperator(): Cause & { requestId: string } {
  return { actor: 'operator', requestId: newId('req') };
}

/** `log` is called first, and only if the rules allow the change. */
export async function changeAsOperator(
  engine: Engine,
  payment: Payment,
  action: Action,
  log: (changes: Changes) => Promise<void>,
  note?: ActionNote,
): Promise<Decision> {
  const cause = byOperator();
  const trial = await decideNow(engine, payment, action, cause);
  if (trial.refusal || !trial.changes) return trial;
  await log(trial.changes);
  return change(notingAhead(engine, cause.requestId, note), payment, action, cause);
}

export interface OperatorRequest {
  /** Of the payment, as the operator saw it when they chose to act. */
  version: number;
  by: Operator;
  /** What was asked for. It is part of the key. */
  name: string;
  /** All that tells this request from another of its name. */
  terms?: unknown[];
  loggedAs: StaffAction;
  detail?: StaffActionFacts['detail'];
  note?: ActionNote;
}

/**
 * The key is made of the payment and the version that the operator saw, so the browser need keep nothing for a double
 * click, a reload, Back and a second tab to share it. The action runs on that version or never.
 * Null means that it has not run, and never can.
 */
export async function onceAsOperator(
  engine: Engine,
  loaded: Payment,
  { version, by, name, terms = [], loggedAs, detail, note }: OperatorRequest,
  action: Action,
): Promise<Recorded | null> {
  // It would use up the key of a version that is still to come.
  if (version > loaded.version) return null;
  const fingerprint = hash('sha256', JSON.stringify([by.id, ...terms]), 'base64url');
  const key = { scope: KEY_SCOPE, key: `console-${loaded.reference}-v${version}-${name}`, fingerprint };
  const cause = { ...byOperator(), key };
  const submitted = await once(notingAhead(engine, cause.requestId, note), cause, async (race) => {
    const payment = await paymentForRace(engine, loaded, race);
    // The refusal takes the key too. If a twin has just taken it, that commit loses, and the twin's result is given.
    if (payment.version !== version || action.type === 'withdraw_request') {
      return { kind: 'planned', payment, action: { type: 'withdraw_request' } };
    }
    const { id: paymentId, merchantId } = payment;
    await logAhead(engine.database, by, loggedAs, { paymentId, merchantId, subject: key.key, detail });
    return { kind: 'planned', payment, action };
  });
  return submitted.kind === 'recorded' && !submitted.refusal ? submitted : null;
}
