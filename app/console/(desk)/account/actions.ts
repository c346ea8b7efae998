'use server';

import { refresh } from 'next/cache';
import { redirect } from 'next/navigation';
import { textField } from '@/app/_shared/forms';
import { onward, requireSession } from '@/app/console/access';
import { done, refused } from '@/app/console/account-result';
import type { ActionResult } from '@/app/console/action-form';
import { changePassword, confirmPassword, revokeOwnSessions } from '@/lib/support/own-account';
import { offerFactor, renewBackupCodes } from '@/lib/support/second-factor';
import { word } from '../query';

const PATH = '/console/account';

export async function submitPassword(_previous: ActionResult, form: FormData): Promise<ActionResult> {
  const session = await requireSession(PATH);
  const problem = await confirmPassword(session, textField(form, 'current'));
  if (problem) return refused(problem);
  const kind = await changePassword(session, textField(form, 'new'), textField(form, 'again'));
  if (kind) return refused({ kind });
  refresh();
  return done('password_changed');
}

export async function submitFactor(_previous: ActionResult, form: FormData): Promise<ActionResult> {
  const session = await requireSession(PATH);
  const problem = await confirmPassword(session, textField(form, 'current'));
  if (problem) return refused(problem);
  const codes = form.get('intent') === 'codes' && (await renewBackupCodes(session));
  if (codes) {
    refresh();
    return done('codes_renewed', codes);
  }
  await offerFactor(session);
  redirect(onward({ owes: 'enrol' }, PATH));
}

export async function submitRevoke(_previous: ActionResult, form: FormData): Promise<ActionResult> {
  const session = await requireSession(PATH);
  const only = word(form.get('session'));
  await revokeOwnSessions(session, only);
  refresh();
  return done(only ? 'session_revoked' : 'others_revoked');
}
