import type { FaultProxy } from '@/e2e/support/fault-proxy';
import { sandboxControl } from '@/e2e/support/sandbox-control';
import { groupReference } from '@/lib/domain/reference';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { deskTranslator } from '@/lib/i18n/messages/desk';
import type { Database } from '@/lib/store/database';
import { addToInbox } from '@/lib/store/inbox';
import { answeredPayment, caseOf, SALE } from './console/desk';
import { button, expectAccessible, hydrated, panel, search, signIn } from './console/helpers';
import { operatorOn } from './console/operators';
import { test as base, expect } from './fixtures';
import { slowInEnglish } from './tags';
import { MARKUP } from './text';

/** A worker's fixture gives this file a stack of its own: other tests count on getting no webhooks from the provider. */
const test = base.extend<object, { webhooks: FaultProxy }>({
  webhooks: [async ({ stack }, use) => use(await stack.receiveWebhooks()), { scope: 'worker', auto: true }],
});

let colleague: Awaited<ReturnType<typeof operatorOn>>;
test.beforeAll(async ({ stack }) => {
  colleague = await operatorOn(stack, 'support');
});

/** Makes the inbox refuse mail, with no retries, until the function that it returns is called. */
async function breakInbox(database: Database) {
  const { rows } = await database.pool.query("SELECT retry_limit FROM pgboss.queue WHERE name = 'customer-mail'");
  const allowRetries = (limit) =>
    database.pool.query("UPDATE pgboss.queue SET retry_limit = $1 WHERE name = 'customer-mail'", [limit]);
  await allowRetries(0);
  await database.pool.query(`
    CREATE FUNCTION refuse_mail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'Mailbox full'; END $$;
    CREATE TRIGGER refuse_mail BEFORE INSERT ON inbox_messages
      FOR EACH ROW WHEN (NEW.payment_id IS NOT NULL) EXECUTE FUNCTION refuse_mail()`);
  return async () => {
    await database.pool.query('DROP FUNCTION refuse_mail CASCADE');
    await allowRetries(rows[0].retry_limit);
  };
}

for (const locale of ['en', 'ar'] as const) {
  const t = consoleTranslator(locale);
  const desk = deskTranslator(locale);
  const press = (within, key) => button(within, t(key));

  test.describe(`in ${locale}`, slowInEnglish(locale), () => {
    test.use({ locale });

    test('late money is found in the queue, handed over and resolved once', async ({ page, database, stack }) => {
      const { id, reference, checkout_url } = await answeredPayment(stack, { ...SALE, source: 'tok_declined' });
      await sandboxControl(stack.sandboxUrl).outside({ type: 'late_charge', reference });
      const opened = await caseOf(database, id);
      await expect
        .poll(async () => (await stack.api('GET', `/api/v1/payments/${id}`)).body.attempts[0].late_money.returned)
        .toBe(true);

      await signIn(page, stack.operator, '/console/cases');
      await expect(page.getByRole('navigation').locator('[aria-current]')).toHaveText(
        new RegExp(`${t('cases.title')} \\d`),
      );
      await expectAccessible(page);
      await page
        .getByRole('row')
        .filter({ hasText: groupReference(reference) })
        .getByRole('link')
        .click();
      await expect(panel(page, t('cases.happened'))).toContainText(t('topic.late_money.happened'));
      await button(page, desk('actions.ask')).dblclick();
      await expect(page.getByText(desk('result.no_news'))).toBeVisible();
      await page.getByLabel(t('queue.handTo')).selectOption(colleague.email);
      await press(page, 'queue.reassign').click();
      await expect(panel(page, t('payment.details'))).toContainText(colleague.email);
      await expect(panel(page, t('queue.owner')).getByRole('listitem')).toContainText(stack.operator.email);

      await page.getByLabel(t('cases.reason'), { exact: true }).fill('Card 4242 4242 4242 4242');
      await press(page, 'cases.resolve').click();
      await expect(page.getByText(desk('result.card_number'))).toBeVisible();
      await expect(page.getByLabel(t('cases.reason'), { exact: true })).toHaveValue(/^Card/);
      await expectAccessible(page);
      await page.getByLabel(t('cases.reason'), { exact: true }).fill(MARKUP);
      await press(page, 'cases.resolve').click();
      await expect(page.getByText(desk('result.no_evidence'))).toBeVisible();
      await page.getByLabel(desk('work.evidence')).fill('Ticket 4417');
      await press(page, 'cases.resolve').dblclick();
      await expect(panel(page, desk('notes.title'))).toContainText('Ticket 4417');
      await expect(panel(page, t('cases.resolution'))).toContainText(stack.operator.email);
      await expect(panel(page, t('cases.resolution'))).toContainText(MARKUP);
      expect(await database.prisma.event.count({ where: { paymentId: id, type: 'case.resolved' } })).toBe(1);
      expect((await stack.movements(reference)).map(({ kind }) => kind)).toEqual(['charge', 'refund']);

      await page.getByRole('link', { name: t('cases.openPayment') }).click();
      await expect(panel(page, t('payment.question'))).toContainText(t('verdict.mistake.returned'));
      await expect(panel(page, t('cases.title'))).toContainText(colleague.email);
      await expectAccessible(page);

      await page.goto('/console');
      await search(page, opened.id);
      await expect(page).toHaveURL(`/console/cases/${opened.id}`);
      await page.goto(`${checkout_url}?lang=${locale}`);
      await expect(page.getByRole('status').first()).toContainText(
        locale === 'en' ? 'We have returned it' : 'أعدناه إليك',
      );
    });

    test('the case of an unknown outcome cannot be cleared away', async ({ page, database, stack }) => {
      const payment = await stack.createPayment({ ...SALE, source: 'tok_wrong_amount' });
      await signIn(page, colleague, `/console/cases/${(await caseOf(database, payment.id)).id}`);
      await button(page, desk('actions.ask')).click();
      await expect(page.getByText(desk('result.still_unknown'))).toBeVisible();
      await expect(panel(page, t('cases.resolution'))).toContainText(desk('result.outcome_still_unknown'));
      await expect(press(page, 'cases.resolve')).toHaveCount(0);
      await expectAccessible(page);

      await page.getByLabel(desk('notes.label')).fill(MARKUP);
      await button(page, desk('notes.add')).click();
      await expect(page.getByText(desk('result.noted'))).toBeVisible();
      await page.getByLabel(t('queue.handTo')).selectOption(colleague.email);
      await press(page, 'queue.reassign').click();
      await expect(page.getByText(desk('result.reassigned'))).toBeVisible();
      await page.goto('/console/cases?owner=me');
      await expect(page.getByRole('table')).toContainText(groupReference(payment.reference));
      await page.getByLabel(t('queue.kind')).selectOption('credentials');
      await press(page, 'queue.apply').click();
      await expect(page.getByText(t('cases.none'))).toBeVisible();
    });

    test('mail that died is handed over, dismissed or replayed, and then read in the inbox', async ({
      page,
      database,
      stack,
    }) => {
      const mend = await breakInbox(database);
      const sale = { ...SALE, locale, description: MARKUP, customer: { email: 'payer@shop.example' } };
      const payments = await Promise.all([1, 2, 3, 4].map(() => stack.createPayment(sale)));
      const ofThese = { where: { paymentId: { in: payments.map(({ id }) => id) } } };
      await expect.poll(() => database.prisma.deadLetter.count(ofThese)).toBe(4);
      await mend();
      await database.prisma.deadLetter.updateMany({ ...ofThese, data: { lastError: MARKUP } });

      await signIn(page, stack.operator, '/console/dead-letters');
      const letter = (n) => page.getByRole('article').filter({ hasText: groupReference(payments[n].reference) });
      await expect(letter(0)).toContainText(MARKUP);
      await letter(0).getByText(t('letters.context')).click();
      await expect(letter(0).locator('pre')).toContainText(payments[0].id);
      await page.getByText(desk('work.giveUp')).click();
      await press(page, 'letters.dismissSelected').click();
      await expect(page.getByText(t('letters.result.none_selected'))).toBeVisible();
      await expectAccessible(page);

      await page.getByLabel(t('letters.selectPage')).check();
      await page.getByLabel(t('queue.handTo')).selectOption(colleague.email);
      await press(page, 'queue.reassign').click();
      await expect(letter(3)).toContainText(colleague.email);
      const dismissed = await letter(3).getByRole('heading').getByRole('link').getAttribute('href');
      await page.getByLabel(desk('work.dismissReason')).fill('Sent by hand');
      await letter(3).getByRole('checkbox').check();
      await press(page, 'letters.dismissSelected').click();
      await expect(letter(3)).toHaveCount(0);
      await letter(2).getByRole('checkbox').check();
      await letter(2).getByRole('checkbox').press('Enter');
      await expect(page.getByRole('article')).toHaveCount(2);
      await press(letter(1), 'letters.replay').click();
      await expect(letter(1)).toHaveCount(0);
      await page.getByRole('button', { name: t('letters.replayQueue') }).dblclick();
      await expect(page.getByText(t('letters.none'))).toBeVisible();
      await expect.poll(() => database.prisma.inboxMessage.count(ofThese)).toBe(3);

      await page.goto(dismissed);
      await hydrated(page);
      await expect(panel(page, t('queue.owner')).getByRole('listitem')).toContainText(colleague.email);
      await page.getByLabel(desk('notes.label')).fill(MARKUP);
      await button(page, desk('notes.add')).click();
      await expect(page.getByText(desk('result.noted'))).toBeVisible();
      await expect(panel(page, desk('notes.title')).locator('p > bdi')).toContainText(['Sent by hand', MARKUP]);
      await expectAccessible(page);

      const complaints = [];
      page.on(
        'console',
        (message) => message.text().includes('Content Security Policy') && complaints.push(message.text()),
      );
      await page.goto(`/console/payments/${payments[0].id}`);
      await page.getByRole('link', { name: t('inbox.link') }).click();
      await page.getByRole('table').getByRole('link').click();
      await expect(panel(page, t('inbox.text'))).toContainText(groupReference(payments[0].reference));
      await expect(page.frameLocator('iframe').locator('body')).toHaveCSS('background-color', 'rgb(246, 245, 241)');
      expect(complaints).toEqual([]);
      await expectAccessible(page);
      await page.goto('/console/inbox');
      await expectAccessible(page);
    });
  });
}

test('a mail’s HTML runs nothing and has no part in the console’s origin', async ({ page, database, stack }) => {
  const html = '<p>Quiet</p><script>document.body.textContent = "Ran"</script>';
  const mail = { id: 'mail_script', to: 'payer@shop.example', subject: MARKUP, text: MARKUP, html };
  await addToInbox(database, { ...mail, paymentId: null, createdAt: new Date() });
  await signIn(page, stack.operator, '/console/inbox/mail_script');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(MARKUP);
  await expect(page.frameLocator('iframe').locator('p')).toHaveText('Quiet');
  await page.goto('/console/inbox/mail_script/html');
  await expect(page.locator('p')).toHaveText('Quiet');
  expect(await page.evaluate(() => window.origin)).toBe('null');
});

test('every page and action is closed without a session', async ({ page, database, stack, context }) => {
  for (const path of ['cases', 'cases/case_1', 'dead-letters', 'inbox', 'inbox/mail_1', 'inbox/mail_1/html']) {
    await page.goto(`/console/${path}`);
    await expect(page).toHaveURL(/\/console\/sign-in/);
  }

  const payment = await answeredPayment(stack, SALE);
  await sandboxControl(stack.sandboxUrl).outside({ type: 'dispute', reference: payment.reference });
  await signIn(page, stack.operator, `/console/cases/${(await caseOf(database, payment.id)).id}`);
  await page.getByLabel('Reason', { exact: true }).fill('Answered');
  await context.clearCookies();
  await page.getByRole('button', { name: 'Resolve the case' }).click();
  await expect(page).toHaveURL(/\/console\/sign-in/);
  expect((await caseOf(database, payment.id)).resolvedAt).toBeNull();
});
