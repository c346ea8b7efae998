import { randomUUID } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import type { Page } from '@playwright/test';
import { parse } from 'csv-parse/sync';
import { seedPayments } from '@/bench/seed';
import type { Stack } from '@/e2e/support/stack';
import { LOCALES } from '@/lib/domain/locale';
import { groupReference } from '@/lib/domain/reference';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { findingTranslator } from '@/lib/i18n/messages/finding';
import { type Database, openDatabase } from '@/lib/store/database';
import { createMerchant } from '@/lib/store/merchants';
import { PAYMENTS_PER_PAGE } from '@/lib/support/list-page';
import { createOperator } from '@/lib/support/operators';
import { alertOf, expectAccessible, panel, search, signIn } from './console/helpers';
import { expect, test as shared } from './fixtures';
import { slowInEnglish } from './tags';
import { arabicDigits } from './text';

const MARKUP = '=1+1<img src=x>';
const SEEDED = 1_500;

let stack: Stack;
let database: Database;
let seededId: string;

// A worker fixture gives these tests a stack of their own. Seeded payments would get in the way of any others.
const test = shared.extend<object, { seeded: undefined }>({
  seeded: [
    async ({ stack: started }, use) => {
      stack = started;
      database = openDatabase(stack.databaseUrl);
      const provider = { name: 'sandbox', account: 'seeded', credentials: {} };
      const owner = await createMerchant(database, 'never read', { name: MARKUP, timeZone: 'Europe/London', provider });
      seededId = owner.merchantId;
      await seedPayments(stack.databaseUrl, { ...owner, count: SEEDED });
      await use(undefined);
      await database.pool.end();
    },
    { scope: 'worker', auto: true },
  ],
});

const rows = async (sql: string, values?: unknown[]) => (await database.pool.query(sql, values)).rows;
const references = (page: Page) => page.getByRole('main').getByRole('rowheader').getByRole('link');

async function pay(body: object = {}, key = randomUUID()) {
  const request = { key, body: { amount: 14_950, currency: 'SAR', source: 'tok_ok', ...body } };
  const { id, reference } = (await stack.api('POST', '/api/v1/payments', request)).body;
  await expect.poll(async () => (await stack.api('GET', `/api/v1/payments/${id}`)).body.status).toBe('succeeded');
  return { id, reference, path: `/console/payments/${id}` };
}

async function tabTo(page: Page, selector: string) {
  await expect(async () => {
    await page.keyboard.press('Tab');
    await expect(page.locator(selector).first()).toBeFocused({ timeout: 1 });
  }).toPass({ intervals: [0] });
}

for (const [index, locale] of LOCALES.entries()) {
  test.describe(`in ${locale}`, slowInEnglish(locale), () => {
    test.use({ locale });
    const t = findingTranslator(locale);
    const common = consoleTranslator(locale);

    test('a phone, an email, the bank’s reference and a request id each open the payment, and stay out of addresses', async ({
      page,
    }) => {
      const customer = { email: `${locale}@example.com`, phone: `+96659000000${index}` };
      const payment = await pay({ customer });
      const [{ bank_reference, request_id }] = await rows(
        'SELECT bank_reference, request_id FROM operations JOIN events USING (payment_id) WHERE payment_id = $1 ORDER BY events.id',
        [payment.id],
      );
      await signIn(page, stack.operator);
      const addresses: string[] = [];
      page.on('request', (request) => addresses.push(decodeURIComponent(request.url())));

      for (const query of [
        arabicDigits(`059 000 000${index}`),
        customer.email.toUpperCase(),
        bank_reference,
        request_id,
      ]) {
        await page.goto('/console');
        await expect(page.getByRole('searchbox')).toBeFocused();
        await page.keyboard.insertText(query);
        await page.keyboard.press('Enter');
        await expect(page).toHaveURL(payment.path);
        expect(addresses.join()).not.toContain(query);
      }
      await page.goto('/console');
      await search(page, 'nobody@example.com');
      await expect(page.getByRole('status')).toHaveText(t('search.missed.unknown_email'));
    });

    test('a caller with only a card is found by keyboard alone', async ({ page }) => {
      const payment = await pay({ amount: 77_150 + index });
      const [{ last4, date }] = await rows(
        `SELECT last4, (o.created_at AT TIME ZONE time_zone)::date::text AS date
         FROM operations o JOIN payments p ON p.id = payment_id JOIN merchants m ON m.id = merchant_id WHERE p.id = $1`,
        [payment.id],
      );
      await signIn(page, stack.operator);
      await tabTo(page, 'search summary');
      await page.keyboard.press('Enter');
      await page.keyboard.press('Tab');
      await page.keyboard.insertText('4242 4242 4242 4242');
      await page.keyboard.press('Tab');
      await page.keyboard.insertText(arabicDigits(`771٫5${index}`));
      await page.keyboard.press('Enter');
      await expect(page.getByRole('status')).toHaveText(t('card.invalid'));
      await expect(page.locator('#card-last4')).toHaveAccessibleDescription(t('card.problem.not_four_digits'));
      await expect(page.locator('#card-last4')).toBeEmpty();
      await expectAccessible(page);

      await page.locator('#card-last4').fill(arabicDigits(last4));
      // The order of a date field's parts is the browser's own.
      await page.locator('#card-date').fill(date);
      await page.locator('#card-amount').press('Enter');
      await expect(references(page)).toHaveText([groupReference(payment.reference)]);
      await expectAccessible(page);
      await tabTo(page, 'main table a');
      await page.keyboard.press('Enter');
      await expect(page).toHaveURL(payment.path);
    });

    test('the list filters, pages both ways, and exports what it shows', async ({ page }) => {
      const failed = await rows(
        `SELECT reference FROM payments WHERE merchant_id = $1 AND status = 'failed' ORDER BY id DESC`,
        [seededId],
      );
      const expected = failed.map(({ reference }) => groupReference(reference));
      await signIn(page, stack.operator);
      await page.getByLabel(common('field.merchant')).selectOption({ label: MARKUP });
      await page.getByLabel(common('field.status')).selectOption('failed');
      await page.getByRole('button', { name: t('list.apply') }).click();
      await expect(references(page)).toHaveText(expected.slice(0, PAYMENTS_PER_PAGE));
      await page.getByRole('link', { name: t('list.older') }).click();
      await expect(references(page)).toHaveText(expected.slice(PAYMENTS_PER_PAGE, 2 * PAYMENTS_PER_PAGE));
      await expect(page.locator('main img')).toHaveCount(0);
      await expectAccessible(page);

      const logged = () =>
        database.prisma.staffAction.count({ where: { action: 'payments.exported', merchantId: seededId } });
      const before = await logged();
      const downloading = page.waitForEvent('download');
      await page.getByRole('link', { name: t('list.export') }).click();
      const sheet = parse(await buffer(await (await downloading).createReadStream()), { bom: true, columns: true });
      expect(sheet.map(({ reference }) => reference)).toEqual(expected);
      expect(sheet[0].merchant).toBe(`'${MARKUP}`);
      expect(await logged()).toBe(before + 1);

      await page.getByRole('link', { name: t('list.newer') }).click();
      await expect(references(page)).toHaveText(expected.slice(0, PAYMENTS_PER_PAGE));
      await page.goto('/console?from=2027-02-01&to=2027-01-01');
      await expect(alertOf(page)).toHaveText(t('list.problem.backwards'));
      await expectAccessible(page);
      expect((await page.request.get('/console/export?status=paid')).status()).toBe(400);
    });

    test('the overview follows new payments, and its charts have tables', async ({ page }) => {
      const errors: string[] = [];
      page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      const [currency, key] = [['OMR', 'BHD'][index], randomUUID()];
      await pay({ amount: 18_600, currency }, key);
      await pay({ amount: 18_600, currency }, key);
      await signIn(page, stack.operator);
      const volume = panel(page, t('overview.volume.byDay'));
      await expect(async () => {
        await page.goto(`/console/overview?currency=${currency}`);
        await expect(volume.getByRole('img', { name: /18\.600/ })).toBeVisible({ timeout: 1_000 });
        await expect(panel(page, t('overview.balances.title'))).toContainText(currency, { timeout: 1_000 });
      }).toPass();
      await volume.getByText(t('overview.asTable')).click();
      await expect(volume.getByRole('rowheader')).toHaveCount(30);
      await expect(volume.getByRole('cell', { name: '18.600' })).toHaveCount(1);

      await page.getByLabel(common('field.merchant')).selectOption({ label: MARKUP });
      await page.getByLabel(t('overview.period')).selectOption('7');
      await page.getByRole('button', { name: t('overview.show'), exact: true }).click();
      await expect(page).toHaveURL(/days=7/);
      const byDay = panel(page, t('overview.success.byDay'));
      await byDay.getByText(t('overview.asTable')).click();
      await expect(byDay.getByRole('rowheader')).toHaveCount(7);
      await expect(panel(page, t('overview.balances.title'))).not.toContainText(currency);
      await expect(panel(page, t('overview.providers.title'))).toContainText(MARKUP);
      await expectAccessible(page);

      const verifying = await rows(
        `SELECT reference FROM payments WHERE status = 'verifying' AND merchant_id = $1 ORDER BY id DESC`,
        [seededId],
      );
      await page.getByRole('link', { name: t('overview.verifying.all') }).click();
      await expect(references(page)).toHaveText(verifying.map(({ reference }) => groupReference(reference)));
      expect(errors).toEqual([]);
    });
  });
}

test('support is offered neither the export nor the balances', async ({ page }) => {
  const support = { name: 'Support', role: 'support', email: 'support@shop.example', password: randomUUID() } as const;
  await createOperator(support, database);
  await signIn(page, support);
  await expect(references(page)).toHaveCount(PAYMENTS_PER_PAGE);
  await expect(page.getByRole('link', { name: 'Export as CSV' })).toHaveCount(0);
  await page.goto('/console/overview');
  await expect(panel(page, 'Provider health')).toBeVisible();
  await expect(panel(page, 'Balances by currency')).toHaveCount(0);
});
