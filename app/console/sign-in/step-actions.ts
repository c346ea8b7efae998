'use server';

import { headers } from 'next/headers';
import { redirect } from 'next/navigation';
import { textField } from '@/app/_shared/forms';
import { changePassword } from '@/lib/support/own-account';
import { confirmFactor, giveCode } from '@/lib/support/second-factor';
import { readSession } from '@/lib/support/sessions';
import { onward, requireSession } from '../access';
import { done, refused } from '../account-result';
import type { ActionResult } from '../action-form';

async function moveOn(form: FormData): Promise<never> {
  redirect(onward(await readSession(await headers()), form.get('next')));
}

export async function submitCode(_previous: ActionResult, form: FormData): Promise<ActionResult> {
  const session = await requireSession(form.get('next'), ['code']);
  const problem = await giveCode(session, textField(form, 'code'));
  return problem ? refused(problem) : moveOn(form);
}

export async function submitFirstPassword(_previous: ActionResult, form: FormData): Promise<ActionResult> {
  const session = await requireSession(form.get('next'), ['password']);
  const kind = await changePassword(session, textField(form, 'new'), textField(form, 'again'));
  return kind ? refused({ kind }) : moveOn(form);
}

export async function submitEnrolment(_previous: ActionResult, form: FormData): Promise<ActionResult> {
  const session = await requireSession(form.get('next'), ['enrol', null]);
  const result = await confirmFactor(session, textField(form, 'code'));
  return typeof result === 'string' ? refused({ kind: result }) : done('enrolled', result);
}
