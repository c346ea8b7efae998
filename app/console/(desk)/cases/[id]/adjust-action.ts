'use server';

import { refresh } from 'next/cache';
import { notFound } from 'next/navigation';
import { textField } from '@/app/_shared/forms';
import { chosenLocale } from '@/app/_shared/language';
import { requirePermission } from '@/app/console/access';
import type { Locale } from '@/lib/domain/locale';
import { amountText } from '@/lib/i18n/amount-text';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { deskTranslator } from '@/lib/i18n/messages/desk';
import { engine } from '@/lib/payments/engine';
import { database } from '@/lib/store/database';
import { type AdjustmentProblem, adjustCase, readAdjustment, type TypedAdjustment } from '@/lib/support/adjustments';
import { findCase } from '@/lib/support/cases';
import { MAX_REASON_CHARS } from '@/lib/support/written';

export interface AdjustState {
  typed: TypedAdjustment;
  /** Set while the adjustment waits to be confirmed. */
  question?: string;
  problem?: { field?: keyof TypedAdjustment; message: string };
}

function describe(problem: AdjustmentProblem, locale: Locale): AdjustState['problem'] {
  if (problem === 'no_reason' || problem === 'long_reason' || problem === 'card_number') {
    return {
      field: 'reason',
      message: deskTranslator(locale)(`result.${problem}`, { limit: String(MAX_REASON_CHARS) }),
    };
  }
  const field = problem === 'no_currency' ? 'currency' : problem === 'no_direction' ? 'direction' : 'amount';
  return { field, message: consoleTranslator(locale)(`adjustment.problem.${problem}`) };
}

export async function submitAdjustment(_previous: AdjustState, form: FormData): Promise<AdjustState> {
  const text = (name: string): string => textField(form, name);
  const operator = await requirePermission('books', `/console/cases/${text('case')}`);
  const about = (await findCase(database(), text('case'))) ?? notFound();
  const typed = {
    amount: text('amount'),
    currency: text('currency'),
    direction: text('direction'),
    reason: text('reason'),
  };
  if (text('intent') === 'change') return { typed };

  const locale = await chosenLocale();
  const t = consoleTranslator(locale);
  const reasoned = readAdjustment(about, typed);
  if (typeof reasoned === 'string') return { typed, problem: describe(reasoned, locale) };
  if (text('intent') !== 'book') {
    const { adjustment } = reasoned;
    const amount = amountText(adjustment.amount, adjustment, locale);
    return { typed, question: t(`adjustment.question.${adjustment.direction}`, { amount }) };
  }
  // Whatever came of it, the page now says so in the form's place: who resolved the case, or why nobody can yet.
  await adjustCase(engine(), about, operator, reasoned);
  refresh();
  return { typed };
}
