import { newPayment } from '@/lib/domain/decide';
import type { Answer, FoundAttempt } from '@/lib/domain/decision';
import { namesOfOperation } from '@/lib/domain/draft';
import { tagOf, timeOf } from '@/lib/domain/ids';
import { MAX_ATTEMPTS } from '@/lib/domain/limits';
import { CURRENCIES } from '@/lib/domain/money';
import { attemptNumbered, type Payment } from '@/lib/domain/payment';
import type { Account } from '@/lib/payments/accounts';
import { change, decideNow, reload } from '@/lib/payments/change';
import type { Engine } from '@/lib/payments/engine';
import type { ListedCharge } from '@/lib/providers/port';
import { ask, changeAndRead, RECOVERY } from './reading';
import { raiseVersion } from './versions';

const OPERATION_ID = /^op_[0-9a-f]{28}$/;

export type OwnCharge = ListedCharge & { reference: string; operationId: string };

export function bearsOurNames(charge: ListedCharge): charge is OwnCharge {
  return Boolean(charge.reference) && OPERATION_ID.test(charge.operationId ?? '');
}

interface Found extends FoundAttempt {
  charge: OwnCharge;
  answer: Answer;
}

/** Takes in the charges that the provider lists under one reference. Gives how many we had forgotten. */
export async function recoverAttempts(
  engine: Engine,
  account: Account,
  charges: [OwnCharge, ...OwnCharge[]],
  pausedAt: Date,
): Promise<{ attempts: number; isRebuilt: boolean }> {
  const known = await engine.store.loadPayment({ reference: charges[0].reference });
  const found: Found[] = [];
  if (!known || known.providerAccountId === account.id) {
    for (const charge of charges) {
      const attempt = await confirm(engine, known ?? rebuild(engine, account, charge), charge);
      if (attempt) found.push(attempt);
    }
  }
  const payment = known ?? (found[0] && rebuild(engine, account, found[0].charge));
  if (!payment || found.length === 0) return { attempts: 0, isRebuilt: false };

  await change(engine, payment, { type: 'recover', attempts: found }, RECOVERY);
  if (!known) await raiseVersion(engine.database, pausedAt, payment.id);
  let latest = await reload(engine, payment.id);
  for (const { answer } of found) latest = await changeAndRead(engine, latest, answer);
  return { attempts: found.length, isRebuilt: !known };
}

/** The payment that this charge would belong to, as far as the provider knows it. It is not stored. */
function rebuild({ identities }: Engine, account: Account, charge: OwnCharge): Payment | null {
  const { reference, operationId, amount, capture } = charge;
  const currency = CURRENCIES.find((code) => code === charge.currency);
  if (!currency) return null;
  const createdAt = timeOf(operationId);
  const identity = identities.identity(account.merchantId, { reference, tag: tagOf(operationId) }, createdAt);
  const unknown = { orderId: null, description: null, items: [], metadata: {}, locale: null };
  const customer = { customerEmail: null, customerPhone: null, returnUrl: null, cancelUrl: null };
  const owner = { merchantId: account.merchantId, providerAccountId: account.id };
  const terms = { amount, currency, capture, flow: 'direct', expiresAt: createdAt } as const;
  return newPayment({ ...identity, ...owner, ...terms, ...unknown, ...customer }, createdAt);
}

/**
 * A list's labels can be written by others: another system on the account, or anyone with a publishable key. A charge
 * is ours if its operation's id derives from our secret, and the provider finds it under the key that we would have used.
 */
async function confirm(engine: Engine, payment: Payment | null, charge: OwnCharge): Promise<Found | null> {
  const { operationId, chargeProviderId: providerId } = charge;
  const number = payment && attemptNumber(payment, operationId);
  if (!payment || !number || attemptNumbered(payment, number)?.providerId) return null;

  const attempts = [{ number, providerId, isEnded: true }];
  const trial = await decideNow(engine, payment, { type: 'recover', attempts }, RECOVERY);
  const answer = await ask(engine, trial.payment, { kind: 'lookup', operationId });
  const { outcome } = answer;
  if (!('providerId' in outcome) || outcome.providerId !== providerId) return null;
  return { number, providerId, isEnded: outcome.kind === 'declined' || outcome.kind === 'closed', charge, answer };
}

function attemptNumber(payment: Payment, operationId: string): number | null {
  for (let number = 1; number <= MAX_ATTEMPTS; number++) {
    const { id } = attemptNumbered(payment, number) ?? namesOfOperation(payment, 'charge', number);
    if (id === operationId) return number;
  }
  return null;
}
