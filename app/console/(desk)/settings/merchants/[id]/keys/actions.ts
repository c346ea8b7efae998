'use server';

import { z } from 'zod';
import type { Outcome } from '@/app/console/(desk)/settings/forms/outcome';
import { changeSettings, merchantIdIn, refusedBy } from '@/app/console/(desk)/settings/forms/submission';
import type { SettingsTranslator } from '@/lib/i18n/messages/settings';
import { settings } from '@/lib/platform/settings';
import { rotateApiKey } from '@/lib/store/api-keys';
import { database } from '@/lib/store/database';
import { hintOf } from '@/lib/store/merchants';
import { endKey, issueKey } from '@/lib/support/key-changes';
import { displayName } from '@/lib/support/merchant-settings';
import { GRACE_MS, GRACE_PERIODS } from './grace';

const newKey = z.object({ name: displayName });
const rotation = z.object({ grace: z.enum(GRACE_PERIODS) });

function showing(t: SettingsTranslator, done: string, key: string): Outcome {
  return { done, secret: { label: t('keys.new'), value: key, advice: t('keys.advice') } };
}

export async function submitNewKey(form: FormData): Promise<Outcome> {
  return changeSettings(form, async (submission) => {
    const { t, typed, operator } = submission;
    const merchantId = await merchantIdIn(submission);
    const { data, error } = newKey.safeParse({ name: typed('name') });
    if (error) return refusedBy(t, error);
    const key = await issueKey(database(), operator, merchantId, settings().mode, data.name);
    return showing(t, t('keys.created'), key);
  });
}

export async function submitRotatedKey(form: FormData): Promise<Outcome> {
  return changeSettings(form, async ({ t, typed, id, logged }) => {
    const { data, error } = rotation.safeParse({ grace: typed('grace') });
    if (error) return refusedBy(t, error);
    const rotated = await logged(
      'key.rotated',
      (within) => rotateApiKey(within, id('key'), settings().mode, GRACE_MS[data.grace]),
      ({ key, old }) => ({
        merchantId: old.merchantId,
        subject: old.id,
        detail: { hint: old.hint, successor: hintOf(key), ...data },
      }),
    );
    return showing(t, t('keys.rotated'), rotated.key);
  });
}

export async function submitRevokedKey(form: FormData): Promise<Outcome> {
  return changeSettings(form, async ({ t, id, operator }) => {
    await endKey(database(), operator, id('key'));
    return { done: t('keys.revoked') };
  });
}
