import { hash } from 'node:crypto';
import canonicalize from 'canonicalize';
import { LINK_LIFETIME_MS, type LinkRequest } from '@/lib/contract/payment-link';
import type { CreatePaymentRequest } from '@/lib/contract/requests';
import type { AmountRule } from '@/lib/domain/amount-rules';
import { SECOND_MS } from '@/lib/domain/limits';
import type { Payment } from '@/lib/domain/payment';
import { createPayment } from '@/lib/payments/create-payment';
import type { Engine } from '@/lib/payments/engine';
import type { Database } from '@/lib/store/database';
import { CURRENT_ACCOUNT_FIRST, type NamedMerchant } from '@/lib/store/merchants';
import { type PageOf, pageOf } from '@/lib/store/page';
import { byOperator } from './operator-request';
import { type Actor, logStaffAction } from './staff-log';

const PAGE_SIZE = 10;

export type LinkResult =
  | { kind: 'created'; paymentId: string }
  | { kind: 'amount_not_taken'; rule: AmountRule | undefined }
  | { kind: 'no_account' | 'order_taken' | 'key_used' };

function paymentRequest(link: LinkRequest): CreatePaymentRequest {
  const { amount, currency, description, order, email, language, lifetime } = link;
  const expiresIn = LINK_LIFETIME_MS[lifetime] / SECOND_MS;
  return {
    amount,
    currency,
    description,
    order_id: order,
    customer: { email },
    locale: language,
    expires_in: expiresIn,
  };
}

/** A link is an ordinary payment, made under an idempotency key as the API makes one. */
export async function createLink(engine: Engine, operator: NonNullable<Actor>, link: LinkRequest): Promise<LinkResult> {
  const { prisma } = engine.database;
  const merchantId = link.merchant;
  const account = await prisma.providerAccount.findFirst({
    where: { merchantId },
    orderBy: CURRENT_ACCOUNT_FIRST,
    select: { id: true },
  });
  if (!account) return { kind: 'no_account' };

  const request = paymentRequest(link);
  const fingerprint = hash('sha256', `link ${canonicalize(request)}`, 'base64url');
  const key = { scope: merchantId, key: `link_${link.key}`, fingerprint };
  const submitted = await createPayment(engine, account.id, request, { ...byOperator(), key });
  if (submitted.kind === 'unrecorded') {
    if (submitted.code === 'idempotency_key_conflict') return { kind: 'key_used' };
    // With no source, nothing is asked of the provider or the risk check, so no other refusal is left.
    return { kind: 'amount_not_taken', rule: (await engine.accounts.get(account.id)).traits.amounts[link.currency] };
  }
  if (submitted.refusal) return { kind: 'order_taken' };

  // Nobody has the address before this commits. After a crash in between, the resent form gets here again.
  const paymentId = submitted.payment.id;
  await prisma.$transaction(async (transaction) => {
    const data = { paymentId, createdBy: operator.email };
    const { count } = await transaction.paymentLink.createMany({ data, skipDuplicates: true });
    if (count > 0) await logStaffAction({ prisma: transaction }, operator, 'link.created', { paymentId, merchantId });
  });
  return { kind: 'created', paymentId };
}

export type ListedLink = Pick<Payment, 'id' | 'merchantId' | 'description' | 'currency' | 'status' | 'createdAt'> & {
  amount: bigint;
  merchant: Omit<NamedMerchant, 'id'>;
};

/** Newest first. */
export async function listLinks({ prisma }: Database, after?: string): Promise<PageOf<ListedLink>> {
  const merchant = { select: { name: true, nameAr: true, timeZone: true } };
  const shown = { id: true, merchantId: true, description: true, amount: true, currency: true, status: true };
  const links = await prisma.paymentLink.findMany({
    where: { paymentId: { lt: after } },
    orderBy: { paymentId: 'desc' },
    take: PAGE_SIZE + 1,
    select: { payment: { select: { ...shown, createdAt: true, merchant } } },
  });
  return pageOf(
    links.map(({ payment }) => payment as ListedLink),
    PAGE_SIZE,
  );
}
