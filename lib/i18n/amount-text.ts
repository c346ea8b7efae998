import type { Locale } from '@/lib/domain/locale';
import type { Payment } from '@/lib/domain/payment';
import { formatMoney, isolate } from './format';

/** For use in a sentence. An Arabic symbol such as "ر.س." loses its last dot, which would double a full stop. */
export function amountText(amount: number | bigint, { currency }: Pick<Payment, 'currency'>, locale: Locale): string {
  return isolate(formatMoney(amount, currency, locale).replace(/\.\u200f?$/, ''));
}
