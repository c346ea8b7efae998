'use server';

import { notFound } from 'next/navigation';
import type { Outcome } from '@/app/console/(desk)/settings/forms/outcome';
import { changeSettings, merchantIdIn, type Submission } from '@/app/console/(desk)/settings/forms/submission';
import {
  type Connected,
  type Connection,
  connectAccount,
  sendNewPaymentsTo,
  setShared,
} from '@/lib/payments/connect-account';
import { settings } from '@/lib/platform/settings';
import { credentialsFrom } from '@/lib/providers/credential-fields';
import { PROVIDERS } from '@/lib/providers/registry';
import { database } from '@/lib/store/database';
import { addWebhookSecret, retireWebhookSecret } from '@/lib/store/webhook-secrets';

async function accountIn({ id }: Submission): Promise<{ id: string; merchantId: string; provider: string }> {
  const select = { id: true, merchantId: true, provider: true };
  return (await database().prisma.providerAccount.findUnique({ where: { id: id('account') }, select })) ?? notFound();
}

function connect({ typed }: Submission, connection: Omit<Connection, 'credentials'>): Promise<Connected> {
  const provider = (Object.hasOwn(PROVIDERS, connection.provider) && PROVIDERS[connection.provider]) || notFound();
  const madeUp = connection.replacing ? {} : provider.newCredentials?.();
  const credentials = { ...madeUp, ...credentialsFrom(provider, typed) };
  return connectAccount(
    { database: database(), providers: PROVIDERS, settings: settings() },
    { ...connection, credentials },
  );
}

export async function submitConnection(form: FormData): Promise<Outcome> {
  return changeSettings(form, async (submission) => {
    const { t, typed, log } = submission;
    const merchantId = await merchantIdIn(submission);
    const choices = { provider: typed('provider'), shared: Boolean(typed('shared')) };
    const { id, isNew } = await connect(submission, { merchantId, ...choices });
    await log('provider.connected', { merchantId, subject: id, detail: choices });
    return { done: t(isNew ? 'providers.connected' : 'providers.reconnected') };
  });
}

export async function submitNewKeys(form: FormData): Promise<Outcome> {
  return changeSettings(form, async (submission) => {
    const { id, merchantId, provider } = await accountIn(submission);
    await connect(submission, { merchantId, provider, replacing: id });
    await submission.log('provider.keys_replaced', { merchantId, subject: id });
    return { done: submission.t('providers.replaced') };
  });
}

export async function submitCurrentAccount(form: FormData): Promise<Outcome> {
  return changeSettings(form, async (submission) => {
    const { id, merchantId } = await accountIn(submission);
    await sendNewPaymentsTo(database(), id);
    await submission.log('provider.chosen', { merchantId, subject: id });
    return { done: submission.t('providers.chosen') };
  });
}

export async function submitSharing(form: FormData): Promise<Outcome> {
  return changeSettings(form, async (submission) => {
    const { id, merchantId } = await accountIn(submission);
    const shared = Boolean(submission.typed('shared'));
    await setShared(database(), id, shared);
    await submission.log('provider.sharing_changed', { merchantId, subject: id, detail: { shared } });
    return { done: submission.t('providers.sharingSaved') };
  });
}

export async function submitWebhookSecret(form: FormData): Promise<Outcome> {
  return changeSettings(form, async (submission) => {
    const { id, merchantId } = await accountIn(submission);
    await addWebhookSecret(database(), settings().secret, id, submission.typed('secret'));
    await submission.log('provider.secret_added', { merchantId, subject: id });
    return { done: submission.t('providers.secretAdded') };
  });
}

export async function submitRetiredSecret(form: FormData): Promise<Outcome> {
  return changeSettings(form, async (submission) => {
    const { id, merchantId } = await accountIn(submission);
    await retireWebhookSecret(database(), settings().secret, id);
    await submission.log('provider.secret_retired', { merchantId, subject: id });
    return { done: submission.t('providers.secretRetired') };
  });
}
