import { decide } from '@/lib/domain/decide';
import type { Action, Cause, Decision } from '@/lib/domain/decision';
import type { Payment } from '@/lib/domain/payment';
import type { Engine } from './engine';

/** Every lost race is someone else's progress on the same payment, so losing this many is an overload. */
export const MAX_RACES = 100;

export async function reload(engine: Engine, id: string): Promise<Payment> {
  const payment = await engine.store.loadPayment({ id });
  if (!payment) throw new Error(`Payment ${id} is gone`);
  return payment;
}

/** What an action would do now. Nothing is written. */
export async function decideNow(engine: Engine, payment: Payment, action: Action, cause: Cause): Promise<Decision> {
  const { traits, account, mode, gate } = await engine.accounts.get(payment.providerAccountId);
  const provider = { traits, account, mode, isAvailable: gate.isAvailable, usualSendMs: gate.usualSendMs };
  return decide(payment, { action, cause, provider, caseOwner: engine.caseOwner }, engine.now());
}

/** Decides and commits. Null means that another commit came first, and nothing was written. */
export async function tryChange(
  engine: Engine,
  payment: Payment,
  action: Action,
  cause: Cause,
): Promise<Decision | null> {
  const decision = await decideNow(engine, payment, action, cause);
  if (decision.changes && (await engine.store.commit(decision.changes)) === 'lost') return null;
  engine.watcher.publish(decision.payment);
  await Promise.all(decision.postponements.map(engine.store.postpone));
  return decision;
}

/** The loser of a race loads the payment again and decides again. */
export async function change(engine: Engine, loaded: Payment, action: Action, cause: Cause): Promise<Decision> {
  let payment = loaded;
  for (let race = 0; race < MAX_RACES; race++) {
    const decision = await tryChange(engine, payment, action, cause);
    if (decision) return decision;
    payment = await reload(engine, payment.id);
  }
  throw new Error(`Payment ${payment.id} is changing too fast to be changed`);
}
