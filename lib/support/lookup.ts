import type { Locale } from '@/lib/domain/locale';
import type { Currency } from '@/lib/domain/money';
import { groupReference } from '@/lib/domain/reference';
import type { PaymentStatus } from '@/lib/domain/status';
import { formatMoney } from '@/lib/i18n/format';
import { merchantName } from '@/lib/i18n/merchant-name';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { findingTranslator } from '@/lib/i18n/messages/finding';
import { reload } from '@/lib/payments/change';
import { checkoutOf } from '@/lib/payments/checkout-page';
import type { Engine } from '@/lib/payments/engine';
import { findCase } from './cases';
import type { PaymentSummary } from './payment-summaries';
import { type Miss, type Refusal, searchPayments } from './search';
import { textAnswer } from './search-answer';
import { readOutText, verdictText } from './verdict';

/** Terminals show direction marks as boxes, and obey the control characters in a merchant's text. */
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}]/gu;

interface Told {
  id: string;
  reference: string;
  status: PaymentStatus;
  amount: number;
  currency: Currency;
  order_id: string | null;
  merchant: string;
  created_at: string;
  /** To "Did money move?". */
  answer: string;
  detail: string;
  read_out: string;
  console_url: string;
}

export interface Lookup {
  result: 'found' | 'several' | 'none' | 'refused' | 'failed';
  reason: Miss | Refusal | 'case_without_payment' | null;
  message: string;
  payments: Told[];
  /** One slip away from a reference that matched nothing. */
  near: Told[];
}

async function tell(engine: Engine, summary: PaymentSummary, locale: Locale): Promise<Told> {
  const payment = await reload(engine, summary.id);
  const standing = { payment, checkout: await checkoutOf(engine, payment) };
  const { id, reference, status, amount, currency } = payment;
  const merchant = merchantName(summary.merchant, locale);
  return {
    ...{ id, reference, status, amount, currency, order_id: payment.orderId, merchant },
    created_at: payment.createdAt.toISOString(),
    ...verdictText(standing, locale),
    read_out: readOutText(standing, merchant, locale),
    console_url: `${engine.publicUrl}/console/payments/${id}`,
  };
}

/** What the console's box finds for this text, with the verdict of each payment's page. */
export async function lookUp(engine: Engine, text: string, locale: Locale): Promise<Lookup> {
  const t = findingTranslator(locale);
  const found = await searchPayments(engine.database, text);
  const nothing = { payments: [], near: [] };
  if (found.kind === 'case') {
    const paymentId = (await findCase(engine.database, found.id))?.paymentId;
    if (paymentId) return lookUp(engine, paymentId, locale);
    const message = t('search.caseAlone', { url: `${engine.publicUrl}/console/cases/${found.id}` });
    return { result: 'none', reason: 'case_without_payment', message, ...nothing };
  }
  const { sentence: message, list } = textAnswer(found, t);
  const told = await Promise.all((list?.payments ?? []).map((summary) => tell(engine, summary, locale)));
  if (found.kind === 'found')
    return { result: told.length > 1 ? 'several' : 'found', reason: null, message, payments: told, near: [] };
  return {
    result: found.kind === 'missed' ? 'none' : 'refused',
    reason: found.reason,
    message,
    payments: [],
    near: told,
  };
}

export function describeLookup({ result, message, payments, near }: Lookup, locale: Locale): string {
  const t = consoleTranslator(locale);
  const linesOf = (told: Told): string[] => [
    '',
    [
      groupReference(told.reference),
      formatMoney(told.amount, told.currency, locale),
      t(`status.${told.status}`),
      told.merchant,
    ].join(' · '),
    `${t('payment.question')} ${told.answer}. ${told.detail}`,
    ...(result === 'found' ? [`${t('payment.readOut')}: ${told.read_out}`] : []),
    ...(told.order_id ? [`${t('field.order')}: ${told.order_id}`] : []),
    `${t('field.created')}: ${told.created_at}`,
    told.console_url,
  ];
  const lines = [...message.split('\n'), ...[...payments, ...near].flatMap(linesOf)];
  return lines.map((line) => line.replace(UNPRINTABLE, '')).join('\n');
}
