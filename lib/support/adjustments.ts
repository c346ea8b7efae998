import { type Adjustment, adjustmentId, adjustmentTransfer, DIRECTIONS } from '@/lib/domain/adjustment';
import type { Case } from '@/lib/domain/case';
import { CURRENCIES, type Currency } from '@/lib/domain/money';
import { isUnresolved } from '@/lib/domain/status';
import { type AmountProblem, readTypedAmount } from '@/lib/domain/typed-amount';
import { reload } from '@/lib/payments/change';
import type { Engine } from '@/lib/payments/engine';
import type { Database } from '@/lib/store/database';
import { CURRENT_ACCOUNT_FIRST } from '@/lib/store/merchants';
import { askProvider, type Resolution, type Resolved, resolveOnAccount, resolveOnPayment } from './case-work';
import type { QueuedCase } from './cases';
import type { Operator } from './sessions';
import { type ReasonProblem, readReason } from './written';

export type TypedAdjustment = Record<'amount' | 'currency' | 'direction' | 'reason', string>;

export type AdjustmentProblem = 'no_currency' | 'no_direction' | AmountProblem | ReasonProblem;

type NotYet = 'outcome_still_unknown' | 'already_booked';

export type ReasonedAdjustment = Required<Resolution>;

/** A payment's ledger is in one currency. */
export function currenciesFor({ payment }: QueuedCase): Currency[] {
  return payment ? [payment.currency] : CURRENCIES;
}

export function readAdjustment(about: QueuedCase, typed: TypedAdjustment): ReasonedAdjustment | AdjustmentProblem {
  const currency = currenciesFor(about).find((known) => known === typed.currency);
  if (!currency) return 'no_currency';
  const amount = readTypedAmount(typed.amount, currency);
  if (typeof amount === 'string') return amount;
  const direction = DIRECTIONS.find((known) => known === typed.direction);
  if (!direction) return 'no_direction';
  const reason = readReason(typed.reason);
  return typeof reason === 'string' ? reason : { adjustment: { direction, amount, currency }, ...reason };
}

/** The account that the case names, or else the one that the merchant uses now. */
async function accountOf({ prisma }: Database, { merchantId, subject, detail }: Case): Promise<string> {
  const accounts = await prisma.providerAccount.findMany({ where: { merchantId }, orderBy: CURRENT_ACCOUNT_FIRST });
  const account = accounts.find(({ id }) => id === detail.account || subject.startsWith(id)) ?? accounts[0];
  if (!account) throw new Error(`Merchant ${merchantId} has no provider account`);
  return account.id;
}

/**
 * A settlement line with no transfer may be a payment's movement that we have only not heard of. The engine books
 * that when it does hear, so an adjustment for it would count it twice.
 */
async function whyNotYet(engine: Engine, accountId: string, { detail }: Case): Promise<NotYet | null> {
  if (detail.reason !== 'only_at_provider' || !detail.charge) return null;
  const charge = await engine.store.findCharge(accountId, { chargeProviderId: String(detail.charge) });
  if (!charge) return null;
  if ((await askProvider(engine, charge)) === 'unreachable') return 'outcome_still_unknown';
  const { operations, booked } = await reload(engine, charge.paymentId);
  if (operations.some(({ status }) => isUnresolved(status))) return 'outcome_still_unknown';
  return booked.some(({ cause }) => cause === `${detail.movement}:${detail.providerId}`) ? 'already_booked' : null;
}

/** Books the adjustment and resolves the case, both or neither. Once the case is resolved, nothing more is booked. */
export async function adjustCase(
  engine: Engine,
  about: Case,
  by: Operator,
  reasoned: ReasonedAdjustment,
): Promise<Resolved | NotYet> {
  const { id, paymentId } = about;
  if (paymentId) return resolveOnPayment(engine, { id, paymentId }, by, reasoned);

  const accountId = await accountOf(engine.database, about);
  const notYet = await whyNotYet(engine, accountId, about);
  if (notYet) return notYet;

  const data = adjustmentTransfer(about, accountId, reasoned.adjustment, engine.now());
  return resolveOnAccount(engine, about, by, reasoned, ({ prisma }) => prisma.ledgerTransfer.create({ data }));
}

export async function findAdjustment({ prisma }: Database, { id }: Case): Promise<Adjustment | null> {
  const row = await prisma.ledgerTransfer.findUnique({ where: { id: adjustmentId(id) } });
  if (!row) return null;
  const direction = row.debit === 'provider_balance' ? 'in' : 'out';
  return { direction, amount: Number(row.amount), currency: row.currency as Currency };
}
