import { notFound } from 'next/navigation';
import { MINUTE_MS, SECOND_MS } from '@/lib/domain/limits';
import type { Locale } from '@/lib/domain/locale';
import type { Payment } from '@/lib/domain/payment';
import { shopTranslator } from '@/lib/i18n/messages/shop';
import { engine } from '@/lib/payments/engine';
import { randomHex } from '@/lib/platform/ids';
import { PRICES } from '../catalog';
import { keepEndpoint } from '../endpoint';
import { createPayment, requireApiKey } from '../marra';
import { asFault, type LabFault, PLANS } from './faults';
import { setFaults } from './sandbox';

/** Of the payment and of its faults. Shorter than an outcome may be unknown, so a visitor who leaves opens no case. */
const RUN_LIFETIME_MS = 20 * MINUTE_MS;

export const LAB_PROBLEMS = ['unreachable', 'provider'] as const;

/** One payment, made to meet one fault. */
interface Run {
  fault: LabFault;
  payment: Payment;
}

export async function startRun(
  fault: LabFault,
  locale: Locale,
): Promise<{ token: string } | (typeof LAB_PROBLEMS)[number]> {
  if (!(await keepEndpoint())) return 'unreachable';
  const payment = await createPayment(`lab-${randomHex()}`, {
    amount: PRICES.khawlani.SAR,
    currency: 'SAR',
    description: shopTranslator(locale)('product.khawlani.name'),
    locale,
    expires_in: RUN_LIFETIME_MS / SECOND_MS,
    metadata: { lab_fault: fault },
  });
  if (payment === 'unreachable') return payment;
  if (payment.provider !== 'sandbox') return 'provider';
  if (!(await setFaults(payment.reference, PLANS[fault].rules, RUN_LIFETIME_MS))) return 'unreachable';
  return { token: payment.checkout_url.slice(payment.checkout_url.lastIndexOf('/') + 1) };
}

/** The payment's own token opens its run. That of a payment which was not made for the lab opens nothing here. */
export async function requireRun(params: Promise<{ token: string }>): Promise<Run> {
  requireApiKey();
  const payment = await engine().store.loadPayment({ token: (await params).token });
  const fault = asFault(payment?.metadata.lab_fault);
  return payment && fault ? { fault, payment } : notFound();
}
