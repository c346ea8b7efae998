import type { Traits } from '@/lib/domain/outcome';
import type { Payment } from '@/lib/domain/payment';
import { isUnresolved } from '@/lib/domain/status';
import { reload } from '@/lib/payments/change';
import type { Engine } from '@/lib/payments/engine';
import type { LedgerTransfer } from '@/lib/store/generated/client';
import { type MerchantProfile, readMerchantProfile } from '@/lib/store/merchants';
import { readTimeline, type StoredEvent } from '@/lib/store/timeline';
import { lateMoneyOn } from '../afterwards';
import { fetchProviderAccount, type ProviderAccount } from './provider-account';

const MAX_EVENTS = 10_000;

/** What must all hold for the proof to stand. */
export const CHECKS = ['answered', 'settled', 'complete', 'booked', 'confirmed', 'one_charge', 'one_per_key'] as const;

export type Check = (typeof CHECKS)[number];

interface Records {
  payment: Payment;
  events: StoredEvent[];
  /** False if there are more events, or the payment moved on while the provider was asked. */
  isComplete: boolean;
  transfers: LedgerTransfer[];
  atProvider: ProviderAccount;
}

export interface Proof extends Records {
  merchant: MerchantProfile;
  provider: { name: string; traits: Traits };
  madeAt: Date;
  holds: Record<Check, boolean>;
  /** `returned`: a failed attempt took money too, and all of it went back. */
  verdict: 'once' | 'never' | 'returned' | 'not_proven';
}

function lineOf(row: Pick<LedgerTransfer, 'kind' | 'providerId' | 'currency'> & { amount: number | bigint }): string {
  return `${row.kind} ${row.providerId} ${row.amount} ${row.currency}`;
}

function check({ payment, isComplete, transfers, atProvider }: Records): Proof['holds'] {
  const { movements, isWhole } = atProvider;
  const listed = movements.map(lineOf);
  const booked = transfers.filter(({ kind }) => kind !== 'adjustment').map(lineOf);
  const returned = lateMoneyOn(payment).filter(({ as, state }) => as === 'taken' && state === 'returned');
  const kept = movements.filter(
    ({ kind, providerId }) => kind === 'charge' && !returned.some(({ attempt }) => attempt.providerId === providerId),
  );
  const keys = payment.operations.flatMap(
    ({ status, idempotencyKey }) => (status === 'succeeded' && idempotencyKey) || [],
  );
  return {
    answered: isWhole,
    settled: !payment.operations.some(({ status }) => isUnresolved(status)),
    complete: isComplete,
    booked: listed.every((line) => booked.includes(line)),
    confirmed: booked.every((line) => listed.includes(line)),
    one_charge: kept.length <= 1 && kept.reduce((sum, { amount }) => sum + amount, 0) === payment.amountCaptured,
    one_per_key: new Set(keys).size === keys.length,
  };
}

function verdictOf({ payment, atProvider }: Records, holds: Proof['holds']): Proof['verdict'] {
  if (!CHECKS.every((name) => holds[name])) return 'not_proven';
  const charges = atProvider.movements.filter(({ kind }) => kind === 'charge').length;
  if (charges > Math.sign(payment.amountCaptured)) return 'returned';
  return charges === 1 ? 'once' : 'never';
}

/** Holds a payment's records against what its provider says now. It changes nothing. */
export async function gatherProof(engine: Engine, payment: Payment): Promise<Proof> {
  const { database } = engine;
  const { id: paymentId } = payment;
  const atProvider = await fetchProviderAccount(engine, payment);
  const [{ events, nextCursor }, transfers, merchant, { provider: name, traits }] = await Promise.all([
    readTimeline(database, paymentId, { limit: MAX_EVENTS }),
    database.prisma.ledgerTransfer.findMany({ where: { paymentId }, orderBy: [{ recordedAt: 'asc' }, { id: 'asc' }] }),
    readMerchantProfile(database, payment.merchantId),
    engine.accounts.get(payment.providerAccountId),
  ]);
  const isComplete = !nextCursor && (await reload(engine, paymentId)).version === payment.version;
  const records = { payment, events, isComplete, transfers, atProvider };
  const holds = check(records);
  return {
    ...records,
    merchant,
    provider: { name, traits },
    madeAt: engine.now(),
    holds,
    verdict: verdictOf(records, holds),
  };
}
