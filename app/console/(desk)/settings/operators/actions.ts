'use server';

import { refresh } from 'next/cache';
import { textField } from '@/app/_shared/forms';
import { requirePermission } from '@/app/console/access';
import { done, refused } from '@/app/console/account-result';
import type { ActionResult } from '@/app/console/action-form';
import { database } from '@/lib/store/database';
import { newOperator, ROLES } from '@/lib/support/operators';
import { addOperator, changeStaff, type StaffChange, temporaryPassword } from '@/lib/support/staff-changes';
import { word } from '../../query';

const PATH = '/console/settings/operators';
const PLAIN_CHANGES = ['deactivated', 'reactivated', 'sessions_revoked', 'factor_reset'] as const;

export async function submitNewOperator(_previous: ActionResult, form: FormData): Promise<ActionResult> {
  const admin = await requirePermission('settings', PATH);
  const typed = { name: textField(form, 'name'), email: textField(form, 'email'), role: textField(form, 'role') };
  const { data: profile, error } = newOperator.omit({ password: true }).safeParse(typed);
  if (error) return refused({ kind: error.issues[0]?.path[0] as keyof typeof typed });
  const { shown, stored } = await temporaryPassword();
  if (!(await addOperator(database(), admin, profile, stored))) return refused({ kind: 'taken' });
  refresh();
  return done('added', [shown], profile.email);
}

async function readChange(form: FormData): Promise<{ change: StaffChange; secrets?: string[] } | undefined> {
  const intent = form.get('intent');
  if (intent === 'password_reset') {
    const { shown, stored } = await temporaryPassword();
    return { change: { type: intent, password: stored }, secrets: [shown] };
  }
  const type = PLAIN_CHANGES.find((known) => known === intent);
  if (type) return { change: { type } };
  const role = ROLES.find((known) => known === form.get('role'));
  return role && { change: { type: 'role_changed', role } };
}

export async function submitStaffChange(_previous: ActionResult, form: FormData): Promise<ActionResult> {
  const admin = await requirePermission('settings', PATH);
  const asked = await readChange(form);
  if (!asked) return refused({ kind: 'role' });
  const kind = await changeStaff(database(), admin, { id: word(form.get('operator')) ?? '' }, asked.change);
  refresh();
  return kind ? refused({ kind }) : done(asked.change.type, asked.secrets);
}
