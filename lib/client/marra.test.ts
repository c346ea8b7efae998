import { Webhook } from 'standardwebhooks';
import { expect, onTestFinished, test } from 'vitest';
import { startReceiver } from '@/lib/notify/webhooks.fixtures';
import { sendTestEvent } from '@/lib/payments/deliveries';
import { MERCHANT_WEBHOOK } from '@/lib/store/queues';
import { runJobs } from '@/lib/worker/jobs.fixtures';
import { MarraError, verifyWebhook } from '.';
import { withApi } from './client.fixtures';

const t = withApi();

async function idsOf(items: AsyncIterable<{ id: string }> | Iterable<{ id: string }>) {
  const ids = [];
  for await (const { id } of items) ids.push(id);
  return ids;
}

test('pages are followed to the end, through a lost reply', async () => {
  const made = [await t.settled(), await t.settled(), await t.settled()];
  const { payments, events } = t.marra;
  t.network.cutReply({ path: /cursor=/ });

  expect((await idsOf(payments.all({ status: 'succeeded', limit: 2 }))).sort()).toEqual((await idsOf(made)).sort());
  const [timeline, listed] = [await payments.timeline(made[0].id), await events.list()];
  expect(Math.min(timeline.data.length, listed.data.length)).toBeGreaterThan(2);
  expect(await idsOf(payments.wholeTimeline(made[0].id, { limit: 2 }))).toEqual(await idsOf(timeline.data));
  expect(await idsOf(events.all({ limit: 2 }))).toEqual(await idsOf(listed.data));
});

test('a call that moves no money throws, and one that cannot be repeated is sent once', async () => {
  await expect(t.marra.payments.get('a/b?c')).rejects.toMatchObject({
    name: 'MarraError',
    problem: { code: 'not_found' },
  });
  await expect(t.marra.events.list({}, { signal: AbortSignal.abort(new Error('Enough')) })).rejects.toThrow('Enough');

  t.network.cutReply({ method: 'POST' });
  const lost = await t.marra.endpoints.create({ url: t.api.url }).catch((error) => error);
  expect([lost instanceof MarraError, lost.problem]).toEqual([true, null]);
  const [{ id }, ...others] = await t.marra.endpoints.list();
  expect(others).toEqual([]);

  await t.marra.endpoints.update(id, { description: 'Orders' });
  expect((await t.marra.endpoints.get(id)).description).toBe('Orders');
  await t.marra.endpoints.delete(id);
  expect(await t.marra.endpoints.list()).toEqual([]);
});

test('the risk hook is set and removed, and a customer is erased', async () => {
  const { riskHook, erasures, payments } = t.marra;
  const { id } = await t.settled({ customer: { email: 'payer@example.com' } });

  expect((await erasures.create({ payment: id })).erased).toEqual([id]);
  expect((await payments.get(id)).customer.email).toBeNull();
  expect((await riskHook.set({ url: t.api.url })).secret).toMatch(/^whsec_/);
  expect(await riskHook.get()).toEqual({ url: t.api.url });
  expect(await riskHook.delete()).toEqual({ url: null });
});

test('a webhook verifies under either secret of a rotation, and not once it is changed or old', async () => {
  const receiver = await startReceiver();
  onTestFinished(receiver.stop);
  const { id, secret: old } = await t.marra.endpoints.create({ url: receiver.url, event_types: ['payment.succeeded'] });
  const { secret } = await t.marra.endpoints.rotateSecret(id);
  const paid = await t.settled({ order_id: 'طلب ٧' });
  await runJobs(t.api.engine, MERCHANT_WEBHOOK);
  await sendTestEvent(t.api.engine, id);
  const [{ body, headers }, trial] = receiver.deliveries;
  const event = { type: 'payment.succeeded', data: { payment: { id: paid.id, order_id: 'طلب ٧' } } };
  const wrong = `whsec_${'A'.repeat(32)}`;

  expect(verifyWebhook({ body, headers, secret: old })).toMatchObject(event);
  expect(
    verifyWebhook({ body: Buffer.from(body), headers: new Headers(headers), secret: [wrong, secret] }),
  ).toMatchObject(event);
  expect(verifyWebhook({ ...trial, secret })?.type).toBe('endpoint.test');

  const longAgo = {
    'webhook-timestamp': '1000',
    'webhook-signature': new Webhook(secret).sign(headers['webhook-id'], new Date(1_000_000), body),
  };
  expect(verifyWebhook({ body, headers: { ...headers, ...longAgo }, secret })).toBeNull();
  expect(verifyWebhook({ body, headers, secret: wrong })).toBeNull();
  expect(verifyWebhook({ body: `${body} `, headers, secret })).toBeNull();
  expect(verifyWebhook({ body, headers: {}, secret })).toBeNull();
  expect(() => verifyWebhook({ body: JSON.parse(body), headers, secret })).toThrow('raw');
  expect(() => verifyWebhook({ body, headers, secret: '' })).toThrow('secret');
});
