import type { NoticeKind } from '@/lib/domain/announcement';
import { type FailureCode, NEXT_STEP_AFTER } from '@/lib/domain/failure';
import type { Locale } from '@/lib/domain/locale';
import type { Currency } from '@/lib/domain/money';
import { groupReference } from '@/lib/domain/reference';
import type { PaymentStatus } from '@/lib/domain/status';
import { failureText } from './customer-text';
import { formatMoney, isolate, isolateLtr } from './format';
import { merchantName } from './merchant-name';
import { checkoutTranslator } from './messages/checkout';
import { noticeTranslator } from './messages/notices';

export interface NoticeFacts {
  kind: NoticeKind;
  merchant: { name: string; nameAr: string | null };
  /** What the notice is about, which for a refund is not the payment's amount. */
  amount: number;
  currency: Currency;
  reference: string;
  statusUrl: string;
  status: PaymentStatus;
  /** Why the attempt failed, if one did. */
  failureCode: FailureCode | null;
  /** The bank may go on showing an amount that was never taken. */
  holdPossible: boolean;
  /** What a failed attempt turned out to have done to the card. */
  lateMoney: 'taken' | 'held' | null;
}

export interface NoticeText {
  subject: string;
  text: string;
}

/** Line breaks and direction controls in someone's text would let it pass for ours. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]+/gu, ' ').trim();
}

/** Isolates only around or among Arabic, since one character outside the GSM alphabet more than doubles the parts of an SMS. */
export function inline(text: string, locale: Locale, wrap: (text: string) => string = isolate): string {
  return locale === 'ar' || /\p{Script=Arabic}/u.test(text)
    ? wrap(oneLine(text))
    : oneLine(text).replaceAll('\u00a0', ' ');
}

/** An Arabic amount has isolates of its own, which `inline` would take out as it does from what people write. */
export function inlineMoney(amount: number, currency: Currency, locale: Locale): string {
  const text = formatMoney(amount, currency, locale);
  return locale === 'ar' ? isolate(text) : inline(text, locale);
}

/** What follows the news of a failure: why, what became of the money, and what to do. */
function afterFailure(kind: 'attempt_failed' | 'ended', facts: NoticeFacts, locale: Locale): string[] {
  const { failureCode, holdPossible, lateMoney } = facts;
  const [t, checkout] = [noticeTranslator(locale), checkoutTranslator(locale)];
  const step = checkout(`nextStep.${failureCode ? NEXT_STEP_AFTER[failureCode] : 'try_again'}`);
  return [
    ...(failureCode ? [failureText(failureCode, checkout)] : []),
    // Late money has notices of its own, which "not charged" would contradict.
    ...(lateMoney ? [] : [t(`${kind}.notCharged`)]),
    ...(holdPossible ? [checkout('holdPossible')] : []),
    kind === 'ended' ? t('ended.nextStep') : t('attempt_failed.nextStep', { step }),
  ];
}

export function noticeWording(facts: NoticeFacts, locale: Locale): Record<'subject' | 'headline' | 'body', string> {
  const { kind } = facts;
  const t = noticeTranslator(locale);
  const values = {
    merchant: inline(merchantName(facts.merchant, locale), locale),
    amount: inlineMoney(facts.amount, facts.currency, locale),
    reference: inline(groupReference(facts.reference), locale, isolateLtr),
    status: facts.status,
    money: facts.lateMoney ?? 'taken',
  };
  const headline = t(`${kind}.headline`, values);
  const rest = kind === 'attempt_failed' || kind === 'ended' ? afterFailure(kind, facts, locale) : [];
  const body = [t(`${kind}.sentence`, values), ...rest].join(' ');
  return { subject: t('subject', { ...values, headline }), headline, body };
}

/** A whole notice, short enough for an SMS. */
export function noticeText(facts: NoticeFacts, locale: Locale): NoticeText {
  const t = noticeTranslator(locale);
  const { subject, body } = noticeWording(facts, locale);
  const reference = t('reference', { reference: inline(groupReference(facts.reference), locale, isolateLtr) });
  // The link stands bare on its own line, since a phone would take a direction mark for a part of it.
  return { subject, text: [body, reference, t('status'), facts.statusUrl].join('\n') };
}
