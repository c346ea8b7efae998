import type { ClientBase } from 'pg';
import type { staffActionsEn } from '@/lib/i18n/messages/access/actions-en';
import type { en } from '@/lib/i18n/messages/access/en';
import type { Database } from '@/lib/store/database';
import { inTurn } from '@/lib/store/lock';
import { inTransaction } from '@/lib/store/transaction';
import type { Within } from './operators';

type Labels = typeof staffActionsEn;

/** Such as `payment.refunded`. An action exists once it has a label, in lib/i18n/messages/access/actions-*.ts. */
export type StaffAction = { [Area in keyof Labels]: `${Area}.${keyof Labels[Area] & string}` }[keyof Labels];

/** A detail can be recorded once it has a label, in lib/i18n/messages/access. */
export type FactName = keyof typeof en.fact;

/** Null for a `marra` command, which nobody signs in to. */
export type Actor = { id: string; email: string } | null;

/** It is kept for ever, so it holds no secret and none of a customer's personal data. */
export interface StaffActionFacts {
  paymentId?: string | null;
  merchantId?: string | null;
  /** What else was acted on: the id of a case, key or endpoint, an operator's email, a file's name. */
  subject?: string | null;
  detail?: Partial<Record<FactName, string | number | boolean | string[] | null>>;
}

/** For an action on something of a merchant's, such as a provider account or an endpoint. */
export function factsOf({ id, merchantId }: { id: string; merchantId: string }): StaffActionFacts {
  return { merchantId, subject: id };
}

/** Pass `{ prisma: transaction }` to commit the entry together with the change that it records. */
export async function logStaffAction(
  { prisma }: Within,
  operator: Actor,
  action: StaffAction,
  facts: StaffActionFacts = {},
): Promise<void> {
  await prisma.staffAction.create({
    data: { operatorId: operator?.id, operatorEmail: operator?.email, action, ...facts },
  });
}

/** The same, for a transaction on a connection of its own, which Prisma cannot join. */
export async function logOnConnection(
  client: ClientBase,
  operator: Actor,
  action: StaffAction,
  { paymentId, merchantId, subject, detail = {} }: StaffActionFacts,
): Promise<void> {
  await client.query(
    `INSERT INTO staff_actions (at, operator_id, operator_email, action, payment_id, merchant_id, subject, detail)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
    [new Date(), operator?.id, operator?.email, action, paymentId, merchantId, subject, detail],
  );
}

/** Commits a change and its entry together. A change that gives null has done nothing, and gets no entry. */
export function changeAndLog<Result>(
  database: Database,
  operator: Actor,
  action: StaffAction,
  change: (within: Database) => Promise<Result>,
  facts: StaffActionFacts | ((result: Exclude<Result, null>) => StaffActionFacts) = {},
): Promise<Result> {
  return inTransaction(database, async (within) => {
    const result = await change(within);
    if (result === null) return result;
    const known = typeof facts === 'function' ? facts(result as Exclude<Result, null>) : facts;
    await logStaffAction(within, operator, action, known);
    return result;
  });
}

/**
 * For a change to a payment, whose commit shares no transaction. The entry goes first, so that the change cannot be
 * without one. `subject` names the one thing to be done, and a double click or a retry adds no second entry.
 */
export function logAhead(
  database: Database,
  operator: NonNullable<Actor>,
  action: StaffAction,
  facts: StaffActionFacts & { paymentId: string; subject: string },
): Promise<void> {
  const { paymentId, subject, detail = {} } = facts;
  return inTurn(database, `staff log of ${paymentId}`, async (prisma) => {
    const where = { operatorId: operator.id, action, paymentId, subject, detail: { equals: detail } };
    if ((await prisma.staffAction.count({ where })) === 0) await logStaffAction({ prisma }, operator, action, facts);
  });
}
