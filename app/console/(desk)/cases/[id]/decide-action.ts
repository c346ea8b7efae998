'use server';

import { refresh } from 'next/cache';
import { notFound } from 'next/navigation';
import { textField } from '@/app/_shared/forms';
import { chosenLocale } from '@/app/_shared/language';
import { requirePermission } from '@/app/console/access';
import { HAND_OUTCOMES } from '@/lib/domain/hand-decision';
import { deskTranslator } from '@/lib/i18n/messages/desk';
import { engine } from '@/lib/payments/engine';
import { database } from '@/lib/store/database';
import { findCase } from '@/lib/support/cases';
import { decideOutcome, examine } from '@/lib/support/deciding';
import { type ShownAnswer, shownAnswer } from '@/lib/support/deciding-text';
import { logStaffAction } from '@/lib/support/staff-log';
import { MAX_REASON_CHARS, readReason } from '@/lib/support/written';

/** Without an `answer`, the one that is on the page still stands. */
export interface DecideResult {
  answer?: ShownAnswer;
  problem?: string;
}

export async function submitDecision(form: FormData): Promise<DecideResult> {
  const subject = textField(form, 'id');
  const operator = await requirePermission('outcomes.decide', `/console/cases/${subject}`);
  const { paymentId, operationId, merchantId, merchant } = (await findCase(database(), subject)) ?? notFound();
  if (!paymentId || !operationId) notFound();
  const about = { paymentId, operationId };
  const facts = { paymentId, merchantId, subject };
  const locale = await chosenLocale();
  const t = deskTranslator(locale);
  refresh();
  if (form.get('intent') !== 'decide') {
    await logStaffAction(database(), operator, 'payment.asked', facts);
    return { answer: shownAnswer(await examine(engine(), about), merchant.timeZone, locale) };
  }

  const as = HAND_OUTCOMES.find((known) => known === form.get('as'));
  const reason = readReason(textField(form, 'reason'));
  if (!as) return { problem: t('decide.no_outcome') };
  if (typeof reason === 'string') return { problem: t(`result.${reason}`, { limit: String(MAX_REASON_CHARS) }) };
  if (!form.has('confirmed')) return { problem: t('decide.unconfirmed') };

  const ruling = { as, shown: textField(form, 'shown'), by: operator, caseId: subject, reason: reason.resolution };
  const { examined, obstacle } = await decideOutcome(engine(), about, ruling);
  if (obstacle)
    return { answer: shownAnswer(examined, merchant.timeZone, locale), problem: t(`decide.obstacle.${obstacle}`) };
  return {};
}
