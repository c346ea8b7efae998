'use server';

import { refresh } from 'next/cache';
import { redirect } from 'next/navigation';
import { textField } from '@/app/_shared/forms';
import { chosenLocale } from '@/app/_shared/language';
import { requirePermission } from '@/app/console/access';
import { type LinkRequest, linkForm } from '@/lib/contract/payment-link';
import type { AmountRule } from '@/lib/domain/amount-rules';
import type { Locale } from '@/lib/domain/locale';
import { readTypedAmount } from '@/lib/domain/typed-amount';
import { amountText } from '@/lib/i18n/amount-text';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { settingsTranslator } from '@/lib/i18n/messages/settings';
import { engine } from '@/lib/payments/engine';
import { holdsCardNumber } from '@/lib/support/card-numbers';
import { createLink } from '@/lib/support/payment-links';
import type { Failure, Outcome } from '../settings/forms/outcome';
import { refusedBy, wrongFields } from '../settings/forms/submission';

/** Names every wrong field at once. */
function readLink(form: FormData, locale: Locale): LinkRequest | Failure {
  const t = settingsTranslator(locale);
  const typed = Object.keys(linkForm.shape).map((name) => [name, textField(form, name).trim() || undefined]);
  const { data, error } = linkForm.safeParse(Object.fromEntries(typed));
  const errors = { ...(error && refusedBy(t, error).errors) };
  const currency = linkForm.shape.currency.safeParse(form.get('currency')).data;
  const amount = currency && readTypedAmount(textField(form, 'amount'), currency);
  if (typeof amount === 'string') errors.amount = consoleTranslator(locale)(`adjustment.problem.${amount}`);
  if (data && holdsCardNumber(data.description)) errors.description = t('links.cardNumber');
  return data && typeof amount === 'number' && !errors.description ? { ...data, amount } : wrongFields(t, errors);
}

function notTaken(request: LinkRequest, rule: AmountRule | undefined, locale: Locale): Failure {
  const t = settingsTranslator(locale);
  if (!rule) return wrongFields(t, { currency: t('fix.currency') });
  const text = (amount: number): string => amountText(amount, request, locale);
  const isInRange = request.amount >= rule.min && request.amount <= rule.max;
  const range = { min: text(rule.min), max: text(rule.max) };
  return wrongFields(t, { amount: isInRange ? t('links.step', { step: text(rule.step) }) : t('links.range', range) });
}

export async function submitLink(form: FormData): Promise<Outcome> {
  const operator = await requirePermission('payments.link', '/console/links');
  const locale = await chosenLocale();
  const t = settingsTranslator(locale);
  const request = readLink(form, locale);
  if ('problem' in request) return request;
  const result = await createLink(engine(), operator, request);
  switch (result.kind) {
    case 'created':
      return redirect(`/console/links/${result.paymentId}`);
    case 'no_account':
      return wrongFields(t, { merchant: t('fix.merchant') });
    case 'amount_not_taken':
      return notTaken(request, result.rule, locale);
    case 'order_taken':
      return { ...wrongFields(t, { order: t('links.orderTaken') }), isKeySpent: true };
    case 'key_used':
      refresh();
      return { problem: t('links.keyUsed') };
  }
}
