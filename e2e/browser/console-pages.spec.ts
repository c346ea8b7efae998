import { randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import type { Page } from '@playwright/test';
import type { Stack } from '@/e2e/support/stack';
import { projectPath } from '@/lib/cli/project';
import { LOCALES } from '@/lib/domain/locale';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import type { Database } from '@/lib/store/database';
import { NARROWEST_PHONE } from './checkout/accessible';
import { answeredPayment, caseOf, ownMerchant, SALE } from './console/desk';
import { expectAccessible, submitSignIn } from './console/helpers';
import { operatorOn } from './console/operators';
import { expect, test as shared } from './fixtures';

// `npm test` runs the console's journeys in Arabic alone, so each page is checked here in both languages, on a phone.

/** A worker's fixture gives this file a stack of its own. Other tests' rows would make its lists long, and axe slow. */
const test = shared.extend<object, { isAlone: boolean }>({ isAlone: [true, { scope: 'worker', auto: true }] });

/** Read from the source, so that a new page is checked without being listed. */
const pagesIn = (folder: string) =>
  readdirSync(projectPath(`app/console/${folder}`), { recursive: true, encoding: 'utf8' }).flatMap(
    (file) => /^(.*)\/page\.tsx$/.exec(`/${file}`)?.[1] ?? [],
  );

/** One of each thing that has a page of its own, by the folder that its page is in. */
async function examples(stack: Stack, database: Database): Promise<Record<string, string>> {
  const { prisma } = database;
  const headers = await ownMerchant(stack);
  const post = async (path: string, body: object) =>
    (await stack.api('POST', `/api/v1/${path}`, { headers, body, key: randomUUID() })).body;
  const paid = await answeredPayment(stack, { ...SALE, customer: { email: 'payer@shop.example' } }, headers);
  const inDoubt = await post('payments', { ...SALE, source: 'tok_wrong_amount' });
  const { merchantId } = await prisma.payment.findUniqueOrThrow({ where: { id: paid.id } });
  const receipt = () => prisma.inboxMessage.findFirst({ where: { paymentId: paid.id } });
  await expect.poll(receipt).not.toBeNull();
  const operator = await operatorOn(stack, 'support');
  const link = await post('payments', { amount: 100, currency: 'SAR', description: 'Coffee' });
  await prisma.paymentLink.create({ data: { paymentId: link.id, createdBy: operator.email } });
  const job = { id: randomUUID(), queue: 'customer-mail', data: {}, paymentId: paid.id, merchantId };
  const death = { lastError: 'Mailbox full', attempts: 1, owner: operator.email, createdAt: new Date() };
  const letter = await prisma.deadLetter.create({ data: { ...job, ...death, alertedAt: new Date() } });
  return {
    payments: paid.id,
    inbox: String((await receipt())?.id),
    cases: (await caseOf(database, inDoubt.id)).id,
    merchants: merchantId,
    operators: operator.id,
    webhooks: (await post('webhook-endpoints', { url: `${stack.url}/shop/webhook` })).id,
    links: link.id,
    'dead-letters': letter.id,
  };
}

/** What makes an operator owe each step of signing in. */
const OWING = {
  '/code': "INSERT INTO operator_factors (operator_id, secret, last_step) VALUES ($1, '', 0)",
  '/password': "UPDATE operators SET password_expires_at = now() + interval '1 day' WHERE id = $1",
};

for (const locale of LOCALES) {
  test.describe(`in ${locale}`, () => {
    test.use({ locale, viewport: NARROWEST_PHONE });

    async function expectPage(page: Page, path: string) {
      await test.step(path, async () => {
        expect((await page.goto(path))?.status()).toBe(200);
        await expect(page).toHaveURL((url) => url.pathname === path);
        await expect(page.locator('html')).toHaveAttribute('lang', locale);
        await expect(page.getByRole('heading', { level: 1 })).not.toHaveText(
          consoleTranslator(locale)('missing.title'),
        );
        await expectAccessible(page, [NARROWEST_PHONE.width]);
      });
    }

    test('every page of the desk opens, and is accessible', async ({ page, stack, database }) => {
      test.slow();
      const ids = await examples(stack, database);
      await page.goto('/console/sign-in');
      await submitSignIn(page, stack.operator);
      await expect(page).toHaveURL('/console');
      for (const route of pagesIn('(desk)')) {
        await expectPage(
          page,
          `/console${route.replace(/([\w-]+)\/\[\w+\]/g, (_, folder) => `${folder}/${ids[folder]}`)}`,
        );
      }
    });

    for (const step of pagesIn('sign-in').filter(Boolean)) {
      test(`the page at /console/sign-in${step} opens, and is accessible`, async ({ page, stack, database }) => {
        const operator = await operatorOn(stack, 'support');
        if (OWING[step]) await database.pool.query(OWING[step], [operator.id]);
        await page.goto('/console/sign-in');
        await submitSignIn(page, operator);
        await expect(page).not.toHaveURL('/console/sign-in');
        await expectPage(page, `/console/sign-in${step}`);
      });
    }
  });
}
