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
    const { t, log } = submission;
    const merchantId = await merchantIdIn(submission);
    const request = await readEndpoint(form, submission);
    if ('problem' in request) return request;
    const created = await engine().endpoints.create(merchantId, request);
    if (!created) return { problem: t('webhooks.tooMany', { limit: String(MAX_ENDPOINTS) }) };
    await log('endpoint.created', { merchantId, subject: created.id, detail: hostOf(request) });
    return showing(t, t('webhooks.added'), created.secret);
  });
}

export async function submitEditedEndpoint(form: FormData): Promise<Outcome> {
  return changeSettings(form, async (submission) => {
    const own = await endpointIn(submission);
    const request = await readEndpoint(form, submission);
    if ('problem' in request) return request;
    await engine().endpoints.update(own, request);
    await submission.log('endpoint.updated', { merchantId: own.merchantId, subject: own.id, detail: hostOf(request) });
    return { done: submission.t('webhooks.saved') };
  });
}

export async function submitRemovedEndpoint(form: FormData): Promise<Outcome> {
  return changeSettings(form, async (submission) => {
    const own = await endpointIn(submission);
    await engine().endpoints.delete(own);
    await submission.log('endpoint.deleted', { merchantId: own.merchantId, subject: own.id });
    redirect(`/console/settings/merchants/${own.merchantId}/webhooks`);
  });
}

export async function submitRotatedSecret(form: FormData): Promise<Outcome> {
  return changeSettings(form, async (submission) => {
    const { t, log } = submission;
    const own = await endpointIn(submission);
    const { secret } = (await engine().endpoints.rotate(own)) ?? notFound();
    await log('endpoint.secret_rotated', { merchantId: own.merchantId, subject: own.id });
    return showing(t, t('webhooks.rotated'), secret);
  });
}

export async function submitTestEvent(form: FormData): Promise<Outcome> {
  return changeSettings(form, async (submission) => {
    const { t, log } = submission;
    const own = await endpointIn(submission);
    await log('endpoint.tested', { merchantId: own.merchantId, subject: own.id });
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
    const { paymentId } = (await resendEvent(engine(), own, event)) ?? notFound();
    await submission.log('delivery.resent', {
      merchantId: own.merchantId,
      paymentId,
      subject: own.id,
      detail: { event },
    });
    return { done: submission.t('deliveries.resent') };
  });
}
