import type { Case } from '@/lib/domain/case';
import type { Locale } from '@/lib/domain/locale';
import { CURRENCIES, type Currency } from '@/lib/domain/money';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { workEn } from '@/lib/i18n/messages/console/work-en';
import type { QueuedCase } from './cases';

export interface Sum {
  amount: number;
  currency: Currency;
}

/** A reason or code that has no words of its own gets those of its kind. */
export function caseText(
  { kind, detail }: Pick<Case, 'kind' | 'detail'>,
  locale: Locale,
): { happened: string; todo: string } {
  const t = consoleTranslator(locale);
  const precise = `${kind}_${detail.reason ?? detail.code}`;
  const topic = Object.hasOwn(workEn.topic, precise) ? (precise as keyof typeof workEn.topic) : kind;
  return { happened: t(`topic.${topic}.happened`), todo: t(`topic.${topic}.todo`) };
}

/** The amount that the case itself records. Null if there is none, or its currency is one that we cannot format. */
export function recordedSum({ detail, payment }: Pick<QueuedCase, 'detail' | 'payment'>): Sum | null {
  const currency = CURRENCIES.find((code) => code === (detail.currency ?? payment?.currency));
  return currency && typeof detail.amount === 'number' ? { amount: detail.amount, currency } : null;
}

/** What is at stake. An amount that the provider claimed and we did not accept is not it. */
export function caseSum(queued: Pick<QueuedCase, 'detail' | 'payment'>): Sum | null {
  const { detail, payment } = queued;
  const sum = detail.reason === 'evidence' ? payment : (recordedSum(queued) ?? payment);
  return sum && { amount: sum.amount, currency: sum.currency };
}
