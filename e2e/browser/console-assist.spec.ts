import { randomUUID } from 'node:crypto';
import { pathToFileURL } from 'node:url';
import { startMoyasar } from '@/e2e/stand-ins/moyasar/stand-in';
import { startFaultProxy } from '@/e2e/support/fault-proxy';
import { sandboxControl } from '@/e2e/support/sandbox-control';
import { OVERDUE_MS } from '@/lib/domain/limits';
import { groupReference } from '@/lib/domain/reference';
import { amountText } from '@/lib/i18n/amount-text';
import { checkoutMessages } from '@/lib/i18n/messages/checkout';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { deskTranslator } from '@/lib/i18n/messages/desk';
import { startReceiver } from '@/lib/notify/webhooks.fixtures';
import type { Database } from '@/lib/store/database';
import { answeredPayment, caseOf, ownMerchant, SALE } from './console/desk';
import { button, expectAccessible, hydrated, panel, signIn } from './console/helpers';
import { operatorOn } from './console/operators';
import { expect, test } from './fixtures';
import { slowInEnglish } from './tags';
import { MARKUP } from './text';

async function loggedFor(database: Database, paymentId: string) {
  return (await database.prisma.staffAction.findMany({ where: { paymentId } })).map(({ action }) => action).sort();
}

for (const locale of ['en', 'ar'] as const) {
  const [t, words] = [deskTranslator(locale), consoleTranslator(locale)];

  test.describe(`in ${locale}`, slowInEnglish(locale), () => {
    test.use({ locale });

    test('support sees that the shop has not heard, resends, writes a note and opens a case', async ({
      page,
      database,
      stack,
    }) => {
      const agent = await operatorOn(stack, 'support');
      const headers = await ownMerchant(stack);
      const shop = await startReceiver((response) => response.writeHead(500).end());
      const endpoint = { url: shop.url, event_types: ['payment.succeeded'] };
      await stack.api('POST', '/api/v1/webhook-endpoints', { headers, body: endpoint, key: randomUUID() });
      const order = { ...SALE, order_id: MARKUP, description: MARKUP, metadata: { gift: MARKUP } };
      const declined = await answeredPayment(stack, { ...order, source: 'tok_declined' }, headers);
      const paid = await answeredPayment(stack, { ...order, customer: { email: 'payer@shop.example' } }, headers);

      await signIn(page, agent, `/console/payments/${declined.id}`);
      const acknowledged = panel(page, t('shop.question'));
      await expect(acknowledged).toContainText(t('shop.no_endpoint.detail'));
      await panel(page, words('payment.question'))
        .getByRole('link', { name: groupReference(paid.reference) })
        .click();
      await expect(panel(page, t('order.title'))).toContainText(groupReference(declined.reference));
      await expect(acknowledged).toContainText(t('shop.retrying.detail'));
      await expect(acknowledged).toContainText('HTTP 500');
      await expect(button(page, t('move.open.refund'))).toHaveCount(0);
      await expectAccessible(page);

      await button(page, t('actions.ask')).click();
      await expect(page.getByText(t('result.no_news'))).toBeVisible();
      shop.answer = (response) => response.end();
      await button(page, t('actions.result')).click();
      await expect(panel(page, words('timeline.title'))).toContainText('-result');
      await expect(acknowledged).toContainText(t('shop.acknowledged.detail'));
      expect(new Set(shop.deliveries.map((delivery) => delivery.headers['webhook-id'])).size).toBe(1);
      await page.reload();
      await hydrated(page);
      await button(page, t('actions.receipt')).click();
      await expect(page.getByText(t('result.resent'))).toBeVisible();
      await expect.poll(() => database.prisma.inboxMessage.count({ where: { paymentId: paid.id } })).toBe(2);

      const notes = panel(page, t('notes.title'));
      await notes.getByRole('textbox').fill('Card 4242-4242-4242-4242');
      await button(notes, t('notes.add')).click();
      await expect(notes).toContainText(t('result.card_number'));
      await notes.getByRole('textbox').fill(MARKUP);
      await button(notes, t('notes.add')).click();
      await expect(notes.getByRole('textbox')).toBeEmpty();
      await expect(notes.getByText(MARKUP)).toBeVisible();
      await notes.getByRole('textbox').fill('The parcel never came');
      await button(notes, t('notes.openCase')).click();
      await panel(page, words('cases.title')).getByRole('link').click();
      await expect(page.getByRole('heading', { level: 1 })).toHaveText(words('caseKind.inquiry'));
      await expect(notes).toContainText('The parcel never came');
      await expect(panel(page, words('queue.owner'))).toContainText(agent.email);
      expect(await loggedFor(database, paid.id)).toEqual([
        'case.opened',
        ...['asked', 'noted', 'receipt_resent', 'result_resent'].map((name) => `payment.${name}`),
      ]);
      shop.stop();
    });

    test('the proof opens on its own, and says when it proves nothing', async ({ page, stack, context }, info) => {
      const request = { key: randomUUID(), body: { ...SALE, source: 'tok_reply_lost', order_id: locale + MARKUP } };
      const create = async () => (await stack.api('POST', '/api/v1/payments', request)).body;
      await create();
      await expect.poll(async () => (await create()).status).toBe('succeeded');
      const { id, reference } = await create();
      await signIn(page, await operatorOn(stack, 'support'), `/console/payments/${id}`);
      const paper = await context.newPage();
      async function download(name: string) {
        const [file] = await Promise.all([page.waitForEvent('download'), page.getByText(t('actions.proof')).click()]);
        await file.saveAs(info.outputPath(name));
        await paper.goto(pathToFileURL(info.outputPath(name)).href);
      }

      await download('proven.html');
      await expect(paper.getByText(t('proof.verdict.once.title'))).toBeVisible();
      await expect(paper.getByText(locale + MARKUP)).toBeVisible();
      await expect(panel(paper, t('proof.section.requests.title'))).toContainText(t('proof.request.replayed'));
      await expectAccessible(paper);

      await sandboxControl(stack.sandboxUrl).addFault({ type: 'garbage', reference, call: 'inspect', count: 'always' });
      await download('unproven.html');
      await expect(paper.getByRole('heading', { name: t('proof.verdict.not_proven.title') })).toBeVisible();
    });

    test('finance marks a lasting mismatch as paid, on the provider’s own movement', async ({
      page,
      database,
      stack,
    }) => {
      const payment = await stack.createPayment({ ...SALE, source: 'tok_wrong_amount' });
      await signIn(page, stack.operator, `/console/cases/${(await caseOf(database, payment.id)).id}`);
      const form = panel(page, t('decide.title'));
      await expect(form.getByRole('radio')).toHaveCount(0);
      await button(form, t('decide.show')).click();
      await expect(form).toContainText(t('decide.differs', { fields: t('decide.field.amount') }));
      await form.getByRole('radio', { name: t('decide.as.succeeded') }).check();
      await button(form, t('decide.submit')).click();
      await expect(form).toContainText(t('result.no_reason'));
      await form.getByRole('textbox').fill(MARKUP);
      await button(form, t('decide.submit')).click();
      await expect(form).toContainText(t('decide.unconfirmed'));
      await expectAccessible(page);
      await form.getByRole('checkbox').check();
      await button(form, t('decide.submit')).dblclick();

      await expect(panel(page, words('cases.resolution'))).toContainText(MARKUP);
      await expect(panel(page, words('cases.now'))).toContainText(words('status.succeeded'));
      expect(await stack.movements(payment.reference)).toMatchObject([{ kind: 'charge', amount: SALE.amount }]);
      expect(await loggedFor(database, payment.id)).toEqual(['payment.asked', 'payment.decided']);
    });

    test('Moyasar’s one refund is warned of, and one that was lost is failed by hand', async ({
      page,
      database,
      stack,
    }) => {
      const sum = (amount: number) => amountText(amount, { currency: 'SAR' }, locale);
      const standIn = await startMoyasar();
      const proxy = await startFaultProxy(standIn.url);
      const apiKey = await stack.addMerchant({
        name: 'moyasar',
        account: standIn.account,
        credentials: standIn.credentials(proxy.url),
      });
      const api = async (method, path, body?) =>
        (await stack.api(method, path, { headers: { authorization: `Bearer ${apiKey}` }, body, key: randomUUID() }))
          .body;
      const { id, reference, checkout_url } = await api('POST', '/api/v1/payments', {
        ...SALE,
        source: await standIn.source('pays'),
      });
      const status = async () => (await api('GET', `/api/v1/payments/${id}`)).status;
      await expect.poll(status).toBe('requires_action');
      const { action } = await api('POST', `/api/checkout/${checkout_url.split('/').at(-1)}/attempts/1/action`);
      await standIn.decideChallenge(action, 'pass');
      await expect.poll(status).toBe('succeeded');

      proxy.cutRequest(standIn.calls.refund);
      await signIn(page, stack.operator, `/console/payments/${id}`);
      await button(page, t('move.open.refund')).click();
      const dialog = page.getByRole('dialog');
      await expect(dialog).toContainText(t('move.singleRefund'));
      await dialog.getByLabel(t('move.amount', { currency: SALE.currency })).fill('100');
      await dialog.getByLabel(t('move.reason'), { exact: true }).fill('One item short');
      await button(dialog, t('move.review')).click();
      await expect(dialog).toContainText(t('move.effect.onlyRefund', { rest: sum(23_550) }));
      await button(dialog, t('move.confirm.refund', { amount: sum(10_000) })).click();
      await expect(panel(page, t('actions.title'))).toContainText(t('move.verifying.refund', { amount: sum(10_000) }));

      const refund = { paymentId: id, kind: 'refund' };
      await expect.poll(() => database.prisma.operation.count({ where: { ...refund, lastOutcome: 'absent' } })).toBe(1);
      await database.prisma.operation.updateMany({
        where: refund,
        data: { createdAt: new Date(Date.now() - OVERDUE_MS) },
      });
      await page.goto(`/console/cases/${(await caseOf(database, id)).id}`);
      await hydrated(page);
      await button(page, t('decide.show')).click();
      await expect(page.getByText(t('decide.said.absent'))).toBeVisible();
      await expect(page.getByRole('radio', { name: t('decide.as.succeeded') })).toBeDisabled();
      await page.getByRole('radio', { name: t('decide.as.failed') }).check();
      await page.getByLabel(t('decide.reason')).fill('Not in the dashboard');
      await page.getByRole('checkbox').check();
      await button(page, t('decide.submit')).click();
      await expect(panel(page, words('cases.resolution'))).toContainText('Not in the dashboard');
      await page.goto(`/console/payments/${id}`);
      await expect(button(page, t('move.open.refund'))).toBeVisible();
      expect(await standIn.moved(reference)).toMatchObject([{ kind: 'charge' }]);
      await proxy.stop();
      await standIn.stop();
    });

    test('a note that is being written outlasts a colleague’s note and a lost connection', async ({
      page,
      stack,
      context,
    }) => {
      const { id } = await stack.createPayment({ amount: 100, currency: 'SAR', locale });
      await signIn(page, stack.operator, `/console/payments/${id}`);
      const notes = panel(page, t('notes.title'));
      await notes.getByRole('textbox').fill('Mine');

      const colleague = await context.newPage();
      await colleague.goto(page.url());
      await colleague.getByLabel(t('notes.label')).fill('Theirs');
      await button(colleague, t('notes.add')).click();
      await expect(colleague.getByText(t('result.noted'))).toBeVisible();
      await colleague.close();
      await stack.api('POST', `/api/v1/payments/${id}/cancel`, { key: randomUUID(), body: {} });
      await expect(panel(page, words('payment.customerSees'))).toContainText(
        checkoutMessages(locale).status.canceled.headline,
      );
      await expect(notes).toContainText('Theirs');
      await expect(notes.getByRole('textbox')).toHaveValue('Mine');

      await page.route(page.url(), (route) => route.abort(), { times: 1 });
      await button(notes, t('notes.add')).click();
      await expect(notes).toContainText(words('noAnswer'));
      await button(notes, t('notes.add')).click();
      await expect(notes.getByText('Mine')).toBeVisible();
      await expect(notes.getByRole('textbox')).toBeEmpty();
    });
  });
}
