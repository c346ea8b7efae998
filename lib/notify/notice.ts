import { checkoutUrl } from '@/lib/contract/present';
import type { NoticeKind } from '@/lib/domain/announcement';
import { lateMoneyOf } from '@/lib/domain/late-money';
import type { Locale } from '@/lib/domain/locale';
import {
  chargeOf,
  liveCharge,
  nextAttempt,
  type Operation,
  operationById,
  operationsOf,
  type Payment,
} from '@/lib/domain/payment';
import { type NoticeFacts, type NoticeText, noticeText } from '@/lib/i18n/notice-text';
import type { MerchantProfile } from '@/lib/store/merchants';
import type { Store } from '@/lib/store/store';

const DEFAULT_LOCALE: Locale = 'en';

/** The engine is one. */
export interface NoticeSources {
  store: Pick<Store, 'loadPayment' | 'readMerchantProfile'>;
  publicUrl: string;
}

/** What a notice needs of its `customer.notice` event. */
export interface NoticeEvent {
  paymentId: string;
  notice: NoticeKind;
  operationId: string | null;
  amount: number;
}

export interface Notice extends NoticeText {
  locale: Locale;
  facts: NoticeFacts;
  /** As it stands now. */
  payment: Payment;
  merchant: MerchantProfile;
  /** The payment has moved on, and the notice would now mislead. */
  isStale: boolean;
}

function lateMoneyAmong(payment: Payment, attempts: Operation[]): NoticeFacts['lateMoney'] {
  const late = attempts.find((attempt) => lateMoneyOf(payment, attempt));
  if (!late) return null;
  return late.amountTaken > 0 ? 'taken' : 'held';
}

/** A notice about the whole payment speaks for every attempt, and takes its reason from the last. */
function aboutAttempts(
  payment: Payment,
  operation: Operation | null,
): Pick<NoticeFacts, 'failureCode' | 'holdPossible' | 'lateMoney'> {
  const attempts = operation ? [chargeOf(payment, operation)] : operationsOf(payment, 'charge');
  return {
    failureCode: attempts.at(-1)?.failureCode ?? null,
    holdPossible: attempts.some(({ holdPossible, status }) => holdPossible || status === 'authorized'),
    lateMoney: lateMoneyAmong(payment, attempts),
  };
}

function isStale({ kind, lateMoney }: NoticeFacts, payment: Payment, operation: Operation | null): boolean {
  switch (kind) {
    case 'attempt_failed':
      return payment.status !== 'open' || operation?.number !== nextAttempt(payment) - 1 || lateMoney !== null;
    case 'authorized':
      return payment.status !== 'authorized' || liveCharge(payment) !== operation;
    case 'refund':
    case 'late_money_returned':
      return operation?.status === 'failed';
    default:
      return false;
  }
}

/** Words a `customer.notice` event in the customer's language. */
export async function renderNotice({ store, publicUrl }: NoticeSources, event: NoticeEvent): Promise<Notice> {
  const payment = await store.loadPayment({ id: event.paymentId });
  if (!payment) throw new Error(`A notice is about payment ${event.paymentId}, which does not exist`);
  const merchant = await store.readMerchantProfile(payment.merchantId);
  const operation = event.operationId ? operationById(payment, event.operationId) : null;
  const locale = payment.locale ?? DEFAULT_LOCALE;
  const facts: NoticeFacts = {
    kind: event.notice,
    merchant,
    amount: event.amount,
    currency: payment.currency,
    reference: payment.reference,
    statusUrl: checkoutUrl(payment, publicUrl),
    status: payment.status,
    ...aboutAttempts(payment, operation),
  };
  return {
    ...noticeText(facts, locale),
    locale,
    facts,
    payment,
    merchant,
    isStale: isStale(facts, payment, operation),
  };
}
