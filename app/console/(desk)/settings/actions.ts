'use server';

import { redirect } from 'next/navigation';
import { readColor } from '@/lib/contract/branding';
import { database } from '@/lib/store/database';
import { saveBranding } from '@/lib/support/branding';
import { insertMerchant, merchantDetails, updateMerchant } from '@/lib/support/merchant-settings';
import type { Outcome } from './forms/outcome';
import { changeSettings, merchantIdIn, refusedBy, type Submission, wrongFields } from './forms/submission';

function readDetails({ typed }: Submission): ReturnType<typeof merchantDetails.safeParse> {
  const names = Object.keys(merchantDetails.shape);
  return merchantDetails.safeParse(Object.fromEntries(names.map((name) => [name, typed(name) || null])));
}

export async function submitNewMerchant(form: FormData): Promise<Outcome> {
  return changeSettings(form, async (submission) => {
    const { data, error } = readDetails(submission);
    if (error) return refusedBy(submission.t, error);
    const merchantId = await insertMerchant(database(), submission.operator, data);
    redirect(`/console/settings/merchants/${merchantId}/providers`);
  });
}

export async function submitDetails(form: FormData): Promise<Outcome> {
  return changeSettings(form, async (submission) => {
    const merchantId = await merchantIdIn(submission);
    const { data, error } = readDetails(submission);
    if (error) return refusedBy(submission.t, error);
    await updateMerchant(database(), submission.operator, merchantId, data);
    return { done: submission.t('merchant.saved') };
  });
}

export async function submitBranding(form: FormData): Promise<Outcome> {
  return changeSettings(form, async (submission) => {
    const { t, typed, operator } = submission;
    const merchantId = await merchantIdIn(submission);
    const color = readColor(typed('color'));
    if (typed('color') && !color) return wrongFields(t, { color: t('fix.color') });
    const file = form.get('logo');
    const withoutFile = typed('removeLogo') ? 'remove' : 'keep';
    const logo = file instanceof File && file.size > 0 ? file : withoutFile;
    await saveBranding(database(), operator, merchantId, { color, logo });
    return { done: t('branding.saved') };
  });
}
