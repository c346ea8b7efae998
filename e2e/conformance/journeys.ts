import { describe, expect, test } from 'vitest';
import { hint } from '@/lib/books/books.fixtures';
import { HOUR_MS, MINUTE_MS } from '@/lib/domain/limits';
import { receiveProviderWebhook } from '@/lib/http/provider-webhook';
import { replyTo } from '@/lib/http/route';
import { endAttempt } from '@/lib/payments/attempts';
import { createPayment } from '@/lib/payments/create-payment';
import { keyed, SECRET } from '@/lib/payments/engine.fixtures';
import { createMerchant } from '@/lib/store/merchants';
import { PROVIDER_WEBHOOK } from '@/lib/store/queues';
import { addWebhookSecret } from '@/lib/store/webhook-secrets';
import { runJobs } from '@/lib/worker/jobs.fixtures';
import { AMOUNT, CUSTOMER, type Trial } from './trial';

const WEBHOOK_SECRET = 'whsec_the_one_that_was_agreed';

export function journeys(trial: () => Trial) {
  describe('refusals', () => refusals(trial));
  describe('amounts', () => amounts(trial));
  describe('3-D Secure', () => challenges(trial));
  describe('webhooks', () => webhooks(trial));
}

function refusals(trial: () => Trial) {
  test('a decline', async () => {
    const t = trial();
    const { status, operations } = await t.settle(await t.charge('declines'));
    expect(status).toBe('failed');
    expect(['card_declined', 'insufficient_funds']).toContain(operations[0].failureCode);
  });

  test('a bad source', async () => {
    const t = trial();
    const payment = await t.settle(await t.charge('invalid'));
    expect(payment).toMatchObject({ status: 'failed', operations: [{ sends: 1 }] });
    expect(['invalid_source', 'provider_rejected']).toContain(payment.operations[0].failureCode);
  });

  test('bad credentials', async () => {
    const { engine, standIn, proxy, settle } = trial();
    const { provider: name, account } = standIn;
    const provider = { name, account, credentials: standIn.refusedCredentials(proxy.url) };
    const ids = await createMerchant(engine.database, SECRET, { name: 'Locked out', timeZone: 'UTC', provider });
    const request = { amount: AMOUNT, currency: 'SAR', source: await standIn.source('pays') } as const;
    const { payment } = await createPayment(engine, ids.providerAccountId, request, keyed());
    expect((await settle(payment)).operations).toMatchObject([{ status: 'failed', failureCode: 'provider_rejected' }]);
    const cases = await engine.database.prisma.case.findMany({ where: { merchantId: ids.merchantId } });
    expect(cases).toMatchObject([{ kind: 'credentials', owner: engine.caseOwner }]);
  });
}

function amounts(trial: () => Trial) {
  test.each([
    ['186.00 SAR', 18_600, 'SAR'],
    ['18.600 KWD', 18_600, 'KWD'],
    ['18.605 KWD', 18_605, 'KWD'],
    ['100 JPY', 100, 'JPY'],
  ] as const)('%s arrives as it is, or is refused unsent', async (name, amount, currency) => {
    const t = trial();
    const request = { amount, currency, source: await t.standIn.source('pays') };
    const result = await createPayment(t.engine, t.providerAccountId, request, keyed());
    const field = t.standIn.refusals?.[name];
    if (field) {
      expect([result, t.proxy.requests]).toMatchObject([{ code: 'not_supported_by_provider', field }, []]);
    } else {
      const { reference } = await t.settle(result.payment);
      expect(await t.standIn.moved(reference)).toMatchObject([{ kind: 'charge', amount, currency }]);
    }
  });

  test('a reply with the wrong amount is not believed', async () => {
    const t = trial();
    const lie = t.proxy.rewriteReply({ count: Number.POSITIVE_INFINITY }, ({ status, body }) => ({
      status,
      body: body.replace(new RegExp(`(?<=: ?)${AMOUNT}\\b`, 'g'), String(AMOUNT + 100)),
    }));
    const payment = await t.settle(await t.charge('pays'));
    expect(payment).toMatchObject({ status: 'verifying', cases: [{ kind: 'mismatch', owner: t.engine.caseOwner }] });
    lie.release();
    expect((await t.settle(payment)).status).toBe('succeeded');
  });
}

function challenges(trial: () => Trial) {
  async function challenged(t: Trial) {
    const payment = await t.load(await t.charge('challenges'));
    expect([payment.status, await t.moved(payment)]).toEqual(['requires_action', []]);
    return payment;
  }
  /** A provider may not find a charge that it has only just made. */
  async function actionInHand(t: Trial, payment) {
    const action = await t.takeAction(payment);
    if (action) return action;
    await t.workAfter(MINUTE_MS);
    return t.takeAction(payment);
  }
  const abandon = async (t: Trial, payment) =>
    endAttempt(t.engine, await t.load(payment), { type: 'abandon', number: 1 }, CUSTOMER);

  test.each([
    ['passed', 'pass', 'succeeded'],
    ['failed', 'fail', 'failed'],
  ] as const)('%s', async (_name, decision, status) => {
    const t = trial();
    expect((await t.settle(await challenged(t), decision)).status).toBe(status);
  });

  test('abandoned before the customer has the step', async () => {
    const t = trial();
    const { payment } = await abandon(t, await challenged(t));
    expect((await t.load(payment)).operations).toMatchObject([{ status: 'failed', failureCode: 'abandoned' }]);
    expect(await t.takeAction(payment)).toBeNull();
  });

  test('abandoned with the step in hand, and then passed', async () => {
    const t = trial();
    const payment = await challenged(t);
    const action = await actionInHand(t, payment);
    const { refusal } = await abandon(t, payment);
    await t.load(payment);
    await t.standIn.decideChallenge(action, 'pass');
    expect([refusal, (await t.settle(payment, 'absent')).status]).toEqual(
      t.traits.closesAfterAction ? [null, 'failed'] : ['attempt_not_closable', 'succeeded'],
    );
  });

  test('expired, and then passed', async () => {
    const t = trial();
    const payment = await challenged(t);
    const action = await actionInHand(t, payment);
    expect((await t.settle(payment, 'absent')).status).toBe('failed');
    await t.standIn.decideChallenge(action, 'pass');
    await t.workAfter(HOUR_MS);
    // A provider that takes the money after its own "no" must have given it back, and a person must know.
    const { status, cases } = await t.settle(payment);
    const kinds = (await t.moved(payment)).map(([kind]) => kind);
    expect([status, kinds, cases.map(({ kind }) => kind)]).toEqual(
      kinds.length === 0 ? ['failed', [], []] : ['failed', ['charge', 'refund'], ['late_money']],
    );
  });
}

function webhooks(trial: () => Trial) {
  /** A paid payment with a refund that only a webhook can tell of, and a way to post that webhook. */
  async function refundedInDashboard(t: Trial, secret: string) {
    const { engine, standIn, providerAccountId: account } = t;
    await addWebhookSecret(engine.database, SECRET, account, WEBHOOK_SECRET);
    const payment = await t.settle(await t.charge('pays'));
    await standIn.refundInDashboard(payment.reference, 5_000);
    const event = await standIn.webhook(payment.reference, secret);
    async function post() {
      const request = new Request(engine.publicUrl, { method: 'POST', ...event });
      const exchange = { engine, request, requestId: 'req_test', params: { provider: standIn.provider, account } };
      const { status } = await replyTo(exchange, receiveProviderWebhook);
      await runJobs(engine, PROVIDER_WEBHOOK);
      return status;
    }
    return { payment, post };
  }

  test('a good one, sent twice, books a dashboard refund once and leaves no secret', async () => {
    const t = trial();
    const { payment, post } = await refundedInDashboard(t, WEBHOOK_SECRET);
    expect([await post(), await post()]).toEqual([200, 200]);
    expect(await t.load(payment)).toMatchObject({ amountRefunded: 5_000, cases: [] });
    const stored = await t.engine.database.prisma.providerWebhook.findMany();
    expect(stored).toHaveLength(1);
    expect(JSON.stringify(stored)).not.toContain(WEBHOOK_SECRET);
  });

  test('a forged one is refused, and changes nothing', async () => {
    const t = trial();
    const { payment, post } = await refundedInDashboard(t, 'whsec_the_one_that_was_guessed');
    expect([await post(), (await t.load(payment)).amountRefunded]).toEqual([401, 0]);
    await hint(t, payment);
    expect((await t.load(payment)).amountRefunded).toBe(5_000);
  });
}
