import type { CheckoutResource } from '@/lib/contract/resources';
import type { Locale } from '@/lib/domain/locale';
import { operationsOf, type Payment } from '@/lib/domain/payment';
import type { PaymentStatus } from '@/lib/domain/status';
import { amountText } from '@/lib/i18n/amount-text';
import { customerText } from '@/lib/i18n/customer-text';
import { isolate } from '@/lib/i18n/format';
import { checkoutTranslator } from '@/lib/i18n/messages/checkout';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { afterwardsSentences, givesBackLateMoney, type LateMoney, lateMoneyOn } from './afterwards';

/** Whether money moved. */
export type Verdict = 'taken' | 'held' | 'unknown' | 'none_so_far' | 'none';

export const VERDICTS: Record<PaymentStatus, Verdict> = {
  open: 'none_so_far',
  processing: 'unknown',
  requires_action: 'unknown',
  verifying: 'unknown',
  authorized: 'held',
  succeeded: 'taken',
  failed: 'none',
  canceled: 'none',
  expired: 'none',
};

export interface Standing {
  payment: Payment;
  checkout: CheckoutResource;
}

/** A capture may take less than was held. */
function amountAtStake(payment: Payment): number {
  return payment.status === 'succeeded' ? payment.amountCaptured : payment.amount;
}

/** A status that says "nothing was taken" is not the answer once an attempt has taken money after all. */
function answerKey(
  verdict: Verdict,
  late: LateMoney[],
): `verdict.${Verdict}.answer` | `verdict.mistake.${LateMoney['as'] | 'returned'}` {
  if (late.length === 0 || !isUnpaid(verdict)) return `verdict.${verdict}.answer`;
  const out = late.filter(({ state }) => state !== 'returned');
  if (out.length === 0) return 'verdict.mistake.returned';
  return `verdict.mistake.${out.some(({ as }) => as === 'taken') ? 'taken' : 'held'}`;
}

function isUnpaid(verdict: Verdict): verdict is 'none' | 'none_so_far' {
  return verdict === 'none' || verdict === 'none_so_far';
}

/** The operator's answer to "did money move?". */
export function verdictText({ payment, checkout }: Standing, locale: Locale): { answer: string; detail: string } {
  const t = consoleTranslator(locale);
  const verdict = VERDICTS[payment.status];
  const late = lateMoneyOn(payment);
  const values = { amount: amountText(amountAtStake(payment), payment, locale) };
  const wasHeld = operationsOf(payment, 'void').some(
    (release) => release.status === 'succeeded' && !givesBackLateMoney(payment, release),
  );
  const mayShowHold = wasHeld || (checkout.failure?.hold_possible && late.length === 0);
  const isQualified = late.length > 0 && (verdict === 'taken' || isUnpaid(verdict));
  const sentences = [
    isQualified ? t(`verdict.${verdict}.besideLate`, values) : t(`verdict.${verdict}.detail`, values),
    ...afterwardsSentences(payment, 'verdict', locale),
    ...(mayShowHold ? [t('verdict.holdPossible')] : []),
  ];
  return { answer: t(answerKey(verdict, late)), detail: sentences.join(' ') };
}

function readOutOpening({ payment, checkout }: Standing, merchant: string, locale: Locale): string {
  const t = consoleTranslator(locale);
  const values = { amount: amountText(amountAtStake(payment), payment, locale), merchant: isolate(merchant) };
  const verdict = VERDICTS[payment.status];
  const hasLateMoney = lateMoneyOn(payment).length > 0;
  if (payment.status === 'requires_action') return t('readOut.bankCheck', values);
  if (verdict === 'taken' && hasLateMoney) return t('readOut.takenBesideLate', values);
  if (!isUnpaid(verdict)) return t(`readOut.${verdict}`, values);
  if (hasLateMoney) return t('readOut.notTaken', values);
  if (payment.status === 'open' && !checkout.failure) return t('readOut.notAttempted', values);
  return `${t('readOut.notTaken', values)} ${customerText(checkout, checkoutTranslator(locale)).sentence}`;
}

/** What the operator says to the customer. It names the amount, which confirms that this is their payment. */
export function readOutText(standing: Standing, merchant: string, locale: Locale): string {
  return [readOutOpening(standing, merchant, locale), ...afterwardsSentences(standing.payment, 'readOut', locale)].join(
    ' ',
  );
}
