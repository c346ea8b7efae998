'use server';

import { notFound } from 'next/navigation';
import type { Outcome } from '@/app/console/(desk)/settings/forms/outcome';
import { changeSettings, merchantIdIn, type Submission } from '@/app/console/(desk)/settings/forms/submission';
import { type Connected, type Connection, sendNewPaymentsTo, setShared } from '@/lib/payments/connect-account';
import { settings } from '@/lib/platform/settings';
import { credentialsFrom } from '@/lib/providers/credential-fields';
import { PROVIDERS } from '@/lib/providers/registry';
import { database } from '@/lib/store/database';
import { addWebhookSecret, retireWebhookSecret } from '@/lib/store/webhook-secrets';
import { connectAndLog } from '@/lib/support/provider-connection';
import { factsOf } from '@/lib/support/staff-log';

async function accountIn({ id }: Submission): Promise<{ id: string; merchantId: string; provider: string }> {
  const select = { id: true, merchantId: true, provider: true };
  return (await database().prisma.providerAccount.findUnique({ where: { id: id('account') }, select })) ?? notFound();
}

function connect({ typed, operator }: Submission, connection: Omit<Connection, 'credentials'>): Promise<Connected> {
  const provider = (Object.hasOwn(PROVIDERS, connection.provider) && PROVIDERS[connection.provider]) || notFound();
  const madeUp = connection.replacing ? {} : provider.newCredentials?.();
  const credentials = { ...madeUp, ...credentialsFrom(provider, typed) };
  return connectAndLog({ database: database(), providers: PROVIDERS, settings: settings() }, operator, {
    ...connection,
    credentials,
  });
}

export async function submitConnection(form: FormData): Promise<Outcome> {
  return changeSettings(form, async (submission) => {
    const { t, typed } = submission;
    const merchantId = await merchantIdIn(submission);
    const choices = { provider: typed('provider'), shared: Boolean(typed('shared')) };
    const { isNew } = await connect(submission, { merchantId, ...choices });
    return { done: t(isNew ? 'providers.connected' : 'providers.reconnected') };
  });
}

export async function submitNewKeys(form: FormData): Promise<Outcome> {
  return changeSettings(form, async (submission) => {
    const { id, merchantId, provider } = await accountIn(submission);
    await connect(submission, { merchantId, provider, replacing: id });
    return { done: submission.t('providers.replaced') };
  });
}

export async function submitCurrentAccount(form: FormData): Promise<Outcome> {
  return changeSettings(form, async (submission) => {
    const account = await accountIn(submission);
    await submission.logged('provider.chosen', (within) => sendNewPaymentsTo(within, account.id), factsOf(account));
    return { done: submission.t('providers.chosen') };
  });
}

export async function submitSharing(form: FormData): Promise<Outcome> {
  return changeSettings(form, async (submission) => {
    const account = await accountIn(submission);
    const shared = Boolean(submission.typed('shared'));
    const facts = { ...factsOf(account), detail: { shared } };
    await submission.logged('provider.sharing_changed', (within) => setShared(within, account.id, shared), facts);
    return { done: submission.t('providers.sharingSaved') };
  });
}

export async function submitWebhookSecret(form: FormData): Promise<Outcome> {
  return changeSettings(form, async (submission) => {
    const account = await accountIn(submission);
    await submission.logged(
      'provider.secret_added',
      (within) => addWebhookSecret(within, settings().secret, account.id, submission.typed('secret')),
      factsOf(account),
    );
    return { done: submission.t('providers.secretAdded') };
  });
}

export async function submitRetiredSecret(form: FormData): Promise<Outcome> {
  return changeSettings(form, async (submission) => {
    const account = await accountIn(submission);
    await submission.logged(
      'provider.secret_retired',
      (within) => retireWebhookSecret(within, settings().secret, account.id),
      factsOf(account),
    );
    return { done: submission.t('providers.secretRetired') };
  });
}
