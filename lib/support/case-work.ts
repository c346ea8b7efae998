import type { Adjustment } from '@/lib/domain/adjustment';
import type { Case } from '@/lib/domain/case';
import { operationById, type Payment } from '@/lib/domain/payment';
import { isUnresolved } from '@/lib/domain/status';
import { change, reload } from '@/lib/payments/change';
import type { Engine } from '@/lib/payments/engine';
import { followBriefly } from '@/lib/payments/resolve';
import type { Database } from '@/lib/store/database';
import type { ActionNote } from './action-notes';
import { handOver } from './handovers';
import { saveNotes } from './notes';
import { byOperator, changeAsOperator } from './operator-request';
import { isOperator, type Within } from './operators';
import type { Operator } from './sessions';
import { logAhead, logStaffAction } from './staff-log';
import { type ReasonProblem, readReason } from './written';

export type Resolved = 'resolved' | 'not_open' | 'outcome_still_unknown';
export type Asked = 'unreachable' | 'still_unknown' | 'news' | 'no_news';

export function awaitsOutcome(payment: Payment, { operationId }: Pick<Case, 'operationId'>): boolean {
  return operationId !== null && isUnresolved(operationById(payment, operationId).status);
}

/** Waits only as long as a request may. A slower answer is still acted on. */
export async function askProvider(engine: Engine, about: Pick<Case, 'paymentId' | 'operationId'>): Promise<Asked> {
  const { paymentId, operationId } = about;
  if (!paymentId || !operationId) return 'no_news';
  const before = await reload(engine, paymentId);
  const { gate } = await engine.accounts.get(before.providerAccountId);
  const cause = byOperator();
  await followBriefly(engine, await change(engine, before, { type: 'check', operationId }, cause), cause);

  const after = await reload(engine, paymentId);
  const isUnknown = awaitsOutcome(after, about);
  if (!isUnknown && after.version > before.version) return 'news';
  if (!gate.isAvailable) return 'unreachable';
  return isUnknown ? 'still_unknown' : 'no_news';
}

export async function reassignCase(
  database: Database,
  { id, paymentId, merchantId }: Case,
  by: Operator,
  to: string,
): Promise<'reassigned' | 'same_owner' | 'no_operator' | 'not_open'> {
  if (!(await isOperator(database, to))) return 'no_operator';
  return database.prisma.$transaction(async (prisma) => {
    const [open] = await handOver({ prisma }, 'case', [id], { to, by: by.email });
    if (!open) return 'not_open';
    if (!open.isMoved) return 'same_owner';
    await logStaffAction({ prisma }, by, 'case.reassigned', { paymentId, merchantId, subject: id, detail: { to } });
    return 'reassigned';
  });
}

/** How an operator ends a case. */
export interface Resolution {
  resolution: string;
  adjustment?: Adjustment;
}

const loggedAs = ({ adjustment }: Resolution): 'case.adjusted' | 'case.resolved' =>
  adjustment ? 'case.adjusted' : 'case.resolved';

export async function resolveOnPayment(
  engine: Engine,
  { id: caseId, paymentId }: { id: string; paymentId: string },
  by: Operator,
  how: Resolution,
  note?: ActionNote,
): Promise<Resolved> {
  const payment = await reload(engine, paymentId);
  const action = { type: 'resolve_case', caseId, by: by.email, ...how } as const;
  const facts = { paymentId, merchantId: payment.merchantId, subject: caseId, detail: { ...how.adjustment } };
  const log = (): Promise<void> => logAhead(engine.database, by, loggedAs(how), facts);
  const { refusal, changes } = await changeAsOperator(engine, payment, action, log, note);
  if (refusal) return 'outcome_still_unknown';
  return changes ? 'resolved' : 'not_open';
}

/** For a case of no payment. `alongside` commits with it, and only if the case was still open. */
export function resolveOnAccount(
  engine: Engine,
  { id, merchantId }: Case,
  by: Operator,
  how: Resolution,
  alongside: (within: Within) => Promise<unknown>,
): Promise<Resolved> {
  const data = { resolvedAt: engine.now(), resolvedBy: by.email, resolution: how.resolution };
  return engine.database.prisma.$transaction(async (prisma) => {
    const { count } = await prisma.case.updateMany({ where: { id, resolvedAt: null }, data });
    if (count === 0) return 'not_open';
    await alongside({ prisma });
    await logStaffAction({ prisma }, by, loggedAs(how), { merchantId, subject: id, detail: { ...how.adjustment } });
    return 'resolved';
  });
}

/** The first resolution stands. A second, from a double click or a colleague, changes nothing. */
export async function resolveCase(
  engine: Engine,
  about: Case,
  by: Operator,
  typed: { reason: string; evidence: string },
): Promise<Resolved | ReasonProblem | 'no_evidence'> {
  const [reason, evidence] = [readReason(typed.reason), readReason(typed.evidence)];
  if (typeof reason === 'string') return reason;
  if (typeof evidence === 'string') return evidence === 'no_reason' ? 'no_evidence' : evidence;
  const { id, paymentId } = about;
  const note = { paymentId, caseId: id, kind: 'evidence', author: by.email, body: evidence.resolution } as const;
  if (paymentId) return resolveOnPayment(engine, { id, paymentId }, by, reason, () => note);
  return resolveOnAccount(engine, about, by, reason, (within) => saveNotes(within, [note]));
}
