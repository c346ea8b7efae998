import { createHmac } from 'node:crypto';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { STAND_INS } from '@/e2e/conformance/variants';
import { damaged, mutatedJson, seeded } from '@/e2e/support/hostile';
import { SECRET, startTestEngine } from '@/lib/payments/engine.fixtures';
import { addWebhookSecret } from '@/lib/store/webhook-secrets';
import { receiveProviderWebhook } from './provider-webhook';
import { replyTo } from './route';

const SIGNING_SECRET = 'whsec_only_this_test_signs_with_it';

/** In the shape of each provider's events, with the parts that its reader looks at. */
const EVENTS = {
  sandbox: (account: string) => [
    {
      type: 'charge.succeeded',
      account,
      mode: 'sandbox',
      data: { charge: 'ch_1', reference: '1', external_id: 'op_1' },
    },
  ],
  stripe: () =>
    [
      { object: 'payment_intent', id: 'pi_1', metadata: { marra_operation: 'op_1', marra_reference: '1' } },
      { object: 'refund', id: 're_1', payment_intent: 'pi_1' },
    ].map((object) => ({ type: 'refund.updated', livemode: false, data: { object } })),
  moyasar: () =>
    [
      { type: 'payment_paid', data: { id: 'p1', amount: 100 } },
      { type: 'webhook_verification', data: { verification_code: '123456' } },
    ].map((event) => ({ ...event, live: false, secret_token: SIGNING_SECRET })),
};

function signed(body: string) {
  const time = Math.floor(Date.now() / 1000);
  return `t=${time},v1=${createHmac('sha256', SIGNING_SECRET).update(`${time}.${body}`).digest('hex')}`;
}

test.each(STAND_INS)(
  '$provider: whatever a signed event holds, it is stored or refused',
  async ({ provider, variants }) => {
    const t = await startTestEngine({ standIn: await variants[0].start() });
    onTestFinished(t.stop);
    await addWebhookSecret(t.engine.database, SECRET, t.providerAccountId, SIGNING_SECRET);
    const good = fc
      .tuple(fc.uuid(), fc.constantFrom(...EVENTS[provider](t.standIn.account)))
      .map(([id, event]) => ({ id, ...event }));
    const bodies = fc.oneof(
      { weight: 9, arbitrary: mutatedJson(good) },
      damaged(good.map((event) => JSON.stringify(event))),
    );
    const statuses = new Set<number>();

    await fc.assert(
      fc.asyncProperty(bodies, async (body) => {
        const headers = { [`${provider}-signature`]: signed(body) };
        const request = new Request('http://127.0.0.1/', { method: 'POST', headers, body });
        const params = { provider, account: t.providerAccountId };
        const before = await t.engine.database.prisma.providerWebhook.count();
        const { status } = await replyTo(
          { engine: t.engine, request, requestId: 'req_1', params },
          receiveProviderWebhook,
        );
        statuses.add(status);
        expect([200, 400, 401]).toContain(status);
        if (status !== 200) expect(await t.engine.database.prisma.providerWebhook.count()).toBe(before);
      }),
      { ...seeded(300), endOnFailure: true },
    );
    expect([...statuses]).toEqual(expect.arrayContaining([200, 400]));
  },
);
