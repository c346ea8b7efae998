'use server';

import { notFound, redirect } from 'next/navigation';
import type { Failure, Outcome } from '@/app/console/(desk)/settings/forms/outcome';
import {
  changeSettings,
  merchantIdIn,
  refusedBy,
  type Submission,
  wrongFields,
} from '@/app/console/(desk)/settings/forms/submission';
import { type CreateEndpointRequest, createEndpointRequest, MAX_ENDPOINTS } from '@/lib/contract/webhook-endpoints';
import type { SettingsTranslator } from '@/lib/i18n/messages/settings';
import type { OwnEndpoint } from '@/lib/notify/endpoints';
import { resendEvent, sendTestEvent } from '@/lib/payments/deliveries';
import { engine } from '@/lib/payments/engine';
import { database } from '@/lib/store/database';
import { factsOf, logStaffAction } from '@/lib/support/staff-log';
import { resultText } from './result-text';

async function endpointIn({ id }: Submission): Promise<OwnEndpoint> {
  const own = { id: id('endpoint'), merchantId: id('merchant') };
  return (await engine().endpoints.find(own)) ? own : notFound();
}

async function readEndpoint(form: FormData, { t, typed }: Submission): Promise<CreateEndpointRequest | Failure> {
  const { data, error } = createEndpointRequest.safeParse({
    url: typed('url'),
    description: typed('description') || null,
    event_types: typed('everyType') ? null : form.getAll('event_types'),
  });
  if (error) return refusedBy(t, error);
  return (await engine().endpoints.objectionTo(data.url)) ? wrongFields(t, { url: t('webhooks.notPublic') }) : data;
}

/** The rest of an address may hold a secret, which the audit log must not. */
function hostOf({ url }: CreateEndpointRequest): { host: string } {
  return { host: new URL(url).host };
}

function showing(t: SettingsTranslator, done: string, secret: string): Outcome {
  return { done, secret: { label: t('webhooks.secret'), value: secret, advice: t('webhooks.advice') } };
}

export async function submitNewEndpoint(form: FormData): Promise<Outcome> {
  return changeSettings(form, async (submission) => {
    const { t, logged } = submission;
    const merchantId = await merchantIdIn(submission);
    const request = await readEndpoint(form, submission);
    if ('problem' in request) return request;
    const created = await logged(
      'endpoint.created',
      (within) => engine().endpoints.on(within).create(merchantId, request),
      ({ id }) => ({ merchantId, subject: id, detail: hostOf(request) }),
    );
    if (!created) return { problem: t('webhooks.tooMany', { limit: String(MAX_ENDPOINTS) }) };
    return showing(t, t('webhooks.added'), created.secret);
  });
}

export async function submitEditedEndpoint(form: FormData): Promise<Outcome> {
  return changeSettings(form, async (submission) => {
    const own = await endpointIn(submission);
    const request = await readEndpoint(form, submission);
    if ('problem' in request) return request;
    const facts = { ...factsOf(own), detail: hostOf(request) };
    await submission.logged('endpoint.updated', (within) => engine().endpoints.on(within).update(own, request), facts);
    return { done: submission.t('webhooks.saved') };
  });
}

export async function submitRemovedEndpoint(form: FormData): Promise<Outcome> {
  return changeSettings(form, async (submission) => {
    const own = await endpointIn(submission);
    await submission.logged('endpoint.deleted', (within) => engine().endpoints.on(within).delete(own), factsOf(own));
    redirect(`/console/settings/merchants/${own.merchantId}/webhooks`);
  });
}

export async function submitRotatedSecret(form: FormData): Promise<Outcome> {
  return changeSettings(form, async (submission) => {
    const { t, logged } = submission;
    const own = await endpointIn(submission);
    const rotated = await logged(
      'endpoint.secret_rotated',
      (within) => engine().endpoints.on(within).rotate(own),
      factsOf(own),
    );
    const { secret } = rotated ?? notFound();
    return showing(t, t('webhooks.rotated'), secret);
  });
}

export async function submitTestEvent(form: FormData): Promise<Outcome> {
  return changeSettings(form, async (submission) => {
    const { t, operator } = submission;
    const own = await endpointIn(submission);
    await logStaffAction(database(), operator, 'endpoint.tested', factsOf(own));
    const delivery = (await sendTestEvent(engine(), own.id)) ?? notFound();
    const result = resultText(delivery, t);
    return delivery.error
      ? { problem: t('webhooks.testFailed', { result }) }
      : { done: t('webhooks.testTaken', { result }) };
  });
}

export async function submitResentEvent(form: FormData): Promise<Outcome> {
  return changeSettings(form, async (submission) => {
    const own = await endpointIn(submission);
    const event = submission.id('event');
    const resent = await submission.logged(
      'delivery.resent',
      (within) => resendEvent({ ...engine(), database: within }, own, event),
      ({ paymentId }) => ({ ...factsOf(own), paymentId, detail: { event } }),
    );
    if (!resent) notFound();
    return { done: submission.t('deliveries.resent') };
  });
}
