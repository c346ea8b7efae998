'use server';

import { z } from 'zod';
import type { Outcome } from '@/app/console/(desk)/settings/forms/outcome';
import { changeSettings, merchantIdIn, refusedBy } from '@/app/console/(desk)/settings/forms/submission';
import type { SettingsTranslator } from '@/lib/i18n/messages/settings';
import { settings } from '@/lib/platform/settings';
import { revokeApiKey, rotateApiKey } from '@/lib/store/api-keys';
import { database } from '@/lib/store/database';
import { createApiKey, hintOf } from '@/lib/store/merchants';
import { displayName } from '@/lib/support/merchant-settings';
import { GRACE_MS, GRACE_PERIODS } from './grace';

const newKey = z.object({ name: displayName });
const rotation = z.object({ grace: z.enum(GRACE_PERIODS) });

function showing(t: SettingsTranslator, done: string, key: string): Outcome {
  return { done, secret: { label: t('keys.new'), value: key, advice: t('keys.advice') } };
}

export async function submitNewKey(form: FormData): Promise<Outcome> {
  return changeSettings(form, async (submission) => {
    const { t, typed, log } = submission;
    const merchantId = await merchantIdIn(submission);
    const { data, error } = newKey.safeParse({ name: typed('name') });
    if (error) return refusedBy(t, error);
    const key = await createApiKey(database(), merchantId, settings().mode, data.name);
    await log('key.created', { merchantId, detail: { hint: hintOf(key) } });
    return showing(t, t('keys.created'), key);
  });
}

export async function submitRotatedKey(form: FormData): Promise<Outcome> {
  return changeSettings(form, async ({ t, typed, id, log }) => {
    const { data, error } = rotation.safeParse({ grace: typed('grace') });
    if (error) return refusedBy(t, error);
    const { key, old } = await rotateApiKey(database(), id('key'), settings().mode, GRACE_MS[data.grace]);
    const detail = { hint: old.hint, successor: hintOf(key), ...data };
    await log('key.rotated', { merchantId: old.merchantId, subject: old.id, detail });
    return showing(t, t('keys.rotated'), key);
  });
}

export async function submitRevokedKey(form: FormData): Promise<Outcome> {
  return changeSettings(form, async ({ t, id, log }) => {
    const { merchantId, hint } = await revokeApiKey(database(), id('key'));
    await log('key.revoked', { merchantId, subject: id('key'), detail: { hint } });
    return { done: t('keys.revoked') };
  });
}
