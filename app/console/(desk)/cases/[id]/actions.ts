'use server';

import { notFound } from 'next/navigation';
import { textField } from '@/app/_shared/forms';
import { requirePermission } from '@/app/console/access';
import type { ActionResult } from '@/app/console/action-form';
import type { Case } from '@/lib/domain/case';
import { reload } from '@/lib/payments/change';
import { engine } from '@/lib/payments/engine';
import { database } from '@/lib/store/database';
import { askAboutPayment } from '@/lib/support/assistance';
import { askProvider, reassignCase, resolveCase } from '@/lib/support/case-work';
import { findCase } from '@/lib/support/cases';
import { addNote } from '@/lib/support/notes';
import type { Operator } from '@/lib/support/sessions';
import { logStaffAction } from '@/lib/support/staff-log';
import { ofNote, type Result, report } from '../../result';

interface Working {
  found: Case;
  by: Operator;
}

async function onCase(form: FormData, work: (working: Working) => Promise<Result>): Promise<ActionResult> {
  const subject = textField(form, 'id');
  const operator = await requirePermission('queues.work', `/console/cases/${subject}`);
  const found = (await findCase(database(), subject)) ?? notFound();
  return report(await work({ found, by: operator }));
}

export async function submitAsk(_previous: ActionResult, form: FormData): Promise<ActionResult> {
  return onCase(form, async ({ found, by }) => {
    const { id: subject, paymentId, merchantId } = found;
    await logStaffAction(database(), by, 'payment.asked', { paymentId, merchantId, subject });
    if (found.operationId || !found.paymentId) return askProvider(engine(), found);
    return askAboutPayment(engine(), await reload(engine(), found.paymentId));
  });
}

export async function submitReassign(_previous: ActionResult, form: FormData): Promise<ActionResult> {
  return onCase(form, ({ found, by }) => reassignCase(database(), found, by, textField(form, 'owner')));
}

export async function submitResolve(_previous: ActionResult, form: FormData): Promise<ActionResult> {
  const typed = { reason: textField(form, 'reason'), evidence: textField(form, 'evidence') };
  return onCase(form, ({ found, by }) => resolveCase(engine(), found, by, typed));
}

export async function submitCaseNote(_previous: ActionResult, form: FormData): Promise<ActionResult> {
  return onCase(form, async ({ found: { id, paymentId, merchantId }, by }) =>
    ofNote(await addNote(database(), { caseId: id, paymentId, merchantId }, by, textField(form, 'note'))),
  );
}
