'use server';

import { notFound } from 'next/navigation';
import { textField } from '@/app/_shared/forms';
import { requirePermission } from '@/app/console/access';
import type { ActionResult } from '@/app/console/action-form';
import type { Payment } from '@/lib/domain/payment';
import { engine } from '@/lib/payments/engine';
import { database } from '@/lib/store/database';
import { askAboutPayment, openInquiry, resendNotice, resendResult } from '@/lib/support/assistance';
import { addNote } from '@/lib/support/notes';
import type { Operator } from '@/lib/support/sessions';
import { logStaffAction } from '@/lib/support/staff-log';
import { loadPaymentById } from '@/lib/support/story';
import { ofNote, type Result, report } from '../../result';

interface Assisting {
  payment: Payment;
  operator: Operator;
}

async function assist(form: FormData, work: (assisting: Assisting) => Promise<Result>): Promise<ActionResult> {
  const paymentId = textField(form, 'id');
  const operator = await requirePermission('payments.assist', `/console/payments/${paymentId}`);
  const payment = (await loadPaymentById(engine(), paymentId)) ?? notFound();
  return report(await work({ payment, operator }));
}

export async function submitAssist(_previous: ActionResult, form: FormData): Promise<ActionResult> {
  return assist(form, async ({ payment, operator }) => {
    const intent = form.get('intent');
    if (intent !== 'notice' && intent !== 'result') {
      await logStaffAction(database(), operator, 'payment.asked', {
        paymentId: payment.id,
        merchantId: payment.merchantId,
      });
      return askAboutPayment(engine(), payment);
    }
    const seen = { version: Number.parseInt(textField(form, 'version'), 10) || 0, by: operator };
    const result = await (intent === 'notice' ? resendNotice : resendResult)(engine(), payment, seen);
    return result === 'repeat' ? 'resent' : result;
  });
}

export async function submitNote(_previous: ActionResult, form: FormData): Promise<ActionResult> {
  return assist(form, async ({ payment, operator }) => {
    const typed = textField(form, 'note');
    if (form.get('intent') === 'case') return ofNote(await openInquiry(engine(), payment, operator, typed));
    return ofNote(
      await addNote(database(), { paymentId: payment.id, merchantId: payment.merchantId }, operator, typed),
    );
  });
}
