import { hash } from 'node:crypto';
import { type Doubt, type HandOutcome, type Obstacle, obstacleTo, type Reading } from '@/lib/domain/hand-decision';
import { operationById } from '@/lib/domain/payment';
import { change, reload } from '@/lib/payments/change';
import type { Engine } from '@/lib/payments/engine';
import { readProvider } from '@/lib/payments/read-provider';
import { followBriefly } from '@/lib/payments/resolve';
import { byOperator } from './operator-request';
import type { Operator } from './sessions';
import { logAhead } from './staff-log';

export interface Unknown {
  paymentId: string;
  operationId: string;
}

/** An unknown outcome beside the provider's present answer. */
export interface Examined extends Doubt {
  /** Stands for all that the operator is shown. Their decision must name it. */
  digest: string;
}

export interface Ruling {
  as: HandOutcome;
  /** The digest of the answer that they were shown. */
  shown: string;
  by: Operator;
  /** The case that they are working on. */
  caseId: string;
  reason: string;
}

/** Times and the wording of an error are left out, as they differ between two readings of the same state. */
function digestOf({ revision, outcome, activity }: Reading): string {
  const movements = activity?.movements.map(({ kind, providerId, amount, currency }) => [
    kind,
    providerId,
    amount,
    currency,
  ]);
  const evidence = 'evidence' in outcome ? outcome.evidence : null;
  return hash('sha256', JSON.stringify([revision, outcome.kind, evidence, movements]), 'base64url');
}

/** If the provider's answer settles the outcome, it is acted on, and there is nothing left to decide. */
export async function examine(engine: Engine, { paymentId, operationId }: Unknown): Promise<Examined> {
  const reading = await readProvider(engine, await reload(engine, paymentId), operationId);
  const payment = await reload(engine, paymentId);
  const { account, mode } = await engine.accounts.get(payment.providerAccountId);
  const operation = operationById(payment, operationId);
  const doubt = { payment, operation, reading, provider: { account, mode }, now: engine.now() };
  if (obstacleTo('failed', doubt) === 'answered') {
    const { revision, call, outcome } = reading;
    const cause = byOperator();
    const decision = await change(engine, payment, { type: 'answer', operationId, revision, call, outcome }, cause);
    await followBriefly(engine, decision, cause);
  }
  return { ...doubt, digest: digestOf(reading) };
}

/** Asks the provider afresh, and decides only if neither its answer nor the operation has changed since it was shown. */
export async function decideOutcome(
  engine: Engine,
  about: Unknown,
  { as, shown, by, caseId, reason }: Ruling,
): Promise<{ examined: Examined; obstacle: Obstacle | null }> {
  const examined = await examine(engine, about);
  const obstacle = examined.digest === shown ? obstacleTo(as, examined) : 'changed';
  if (obstacle) return { examined, obstacle };

  const { payment, reading } = examined;
  const cause = byOperator();
  const { paymentId, operationId } = about;
  const detail = { operation: operationId, as, answer: reading.outcome.kind };
  const facts = { paymentId, merchantId: payment.merchantId, subject: caseId, detail };
  await logAhead(engine.database, by, 'payment.decided', facts);
  const action = { type: 'decide_outcome', operationId, as, reading, by: by.email, reason } as const;
  const decision = await change(engine, payment, action, cause);
  if (decision.refusal) return { examined, obstacle: 'changed' };
  // The decision is committed, so its reply need not wait for the provider.
  void engine.background(followBriefly(engine, decision, cause));
  return { examined, obstacle: null };
}
