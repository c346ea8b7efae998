import type { Page } from '@playwright/test';
import { LOCALES } from '@/lib/domain/locale';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { pay } from './checkout/fixtures';
import { alertOf, button, expectAccessible, panel } from './console/helpers';
import { expect, field, loggedActions, MARKUP, test } from './settings/fixtures';
import { slowInEnglish } from './tags';

async function fillLink(page: Page, merchantId: string, values: Record<string, string>) {
  await field(page, 'merchant').selectOption(merchantId);
  await field(page, 'currency').selectOption('SAR');
  for (const [name, value] of Object.entries(values)) await field(page, name).fill(value);
}

for (const locale of LOCALES) {
  test.describe(`in ${locale}`, slowInEnglish(locale), () => {
    test.use({ locale, permissions: ['clipboard-read', 'clipboard-write'] });
    // Each is a whole journey, with axe at every stop.
    test.slow();

    test('a link is made, copied and paid, and markup stays text', async ({ page, t, stack, merchant, prisma }) => {
      const words = consoleTranslator(locale);
      await prisma.merchant.update({ where: { id: merchant.id }, data: { name: MARKUP } });
      await page.goto('/console/links');
      await fillLink(page, merchant.id, { amount: '1,250', description: MARKUP, email: 'nobody' });
      await button(page, t('links.create')).click();
      await expect(field(page, 'amount')).toBeFocused();
      await expect(field(page, 'amount')).toHaveAccessibleDescription(words('adjustment.problem.ambiguous_comma'));
      await expect(field(page, 'email')).toHaveAccessibleDescription(t('fix.email'));
      await expectAccessible(page);

      await fillLink(page, merchant.id, { amount: '١٬٢٥٠٫٥', email: 'Link@Shop.example' });
      await field(page, 'language').selectOption(locale);
      await field(page, 'amount').press('Enter');
      await expect(panel(page, t('links.address'))).toContainText(MARKUP);
      await expectAccessible(page);
      await button(page, words('copy.action', { what: t('links.address') })).click();
      const copied = () => page.evaluate(() => navigator.clipboard.readText());
      const { id, reference, token } = await prisma.payment.findFirstOrThrow({ where: { merchantId: merchant.id } });
      await expect.poll(copied).toBe(`${stack.url}/pay/${token}`);

      await page.goto(await copied());
      await expect(page.locator('body')).toContainText(MARKUP);
      await pay(page);
      await expect.poll(() => stack.movements(reference)).toMatchObject([{ amount: 125_050, currency: 'SAR' }]);
      const receipt = () => prisma.inboxMessage.findFirst({ where: { paymentId: id } });
      await expect.poll(receipt).toMatchObject({ to: 'link@shop.example', html: expect.stringContaining('&lt;img') });
      expect((await receipt())?.html).not.toContain('<img src=x');

      await page.goto('/console/links');
      const newest = panel(page, t('links.recent')).getByRole('listitem').first();
      await expect(newest).toContainText(words('status.succeeded'));
      await expectAccessible(page);
      await newest.getByRole('link', { name: MARKUP }).click();
      await page.getByRole('link', { name: t('links.payment') }).click();
      await expect(page).toHaveURL(`/console/payments/${id}`);
    });
  });
}

test.describe('one form makes one link', () => {
  test.use({ locale: 'en' });

  test('though its reply is lost, while Back gives a new form', async ({ page, t, merchant, prisma }) => {
    const links = () => prisma.payment.count({ where: { merchantId: merchant.id } });
    const submit = () => button(page, t('links.create')).click();
    await page.goto('/console/links');
    await fillLink(page, merchant.id, { amount: '40', description: 'Beans' });
    await page.route('/console/links', (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await submit();
    await expect(alertOf(page)).toHaveText(consoleTranslator('en')('noAnswer'));
    await field(page, 'amount').fill('41');
    await submit();
    await expect(alertOf(page)).toHaveText(t('links.keyUsed'));
    await field(page, 'amount').fill('40.00');
    await submit();
    await expect(panel(page, t('links.address'))).toBeVisible();
    expect([await links(), await loggedActions(prisma, merchant.id)]).toEqual([1, ['link.created']]);

    await page.goBack();
    await fillLink(page, merchant.id, { amount: '40', description: 'Beans' });
    await submit();
    await expect(panel(page, t('links.address'))).toBeVisible();
    expect(await links()).toBe(2);
  });

  test('though its first order id was taken', async ({ page, t, merchant, create }) => {
    await create(merchant.key, { order_id: 'taken' });
    await page.goto('/console/links');
    await fillLink(page, merchant.id, { amount: '40', description: 'Beans', order: 'taken' });
    await button(page, t('links.create')).click();
    await expect(field(page, 'order')).toHaveAccessibleDescription(t('links.orderTaken'));
    await field(page, 'order').fill('order-2');
    await button(page, t('links.create')).click();
    await expect(panel(page, t('links.address'))).toContainText('order-2');
  });
});
