import { randomUUID } from 'node:crypto';
import { query } from '@/e2e/support/postgres';
import { LOCALES } from '@/lib/domain/locale';
import { erasureTranslator } from '@/lib/i18n/messages/erasure';
import { expectAccessible, panel, signIn } from './console/helpers';
import { expect, test } from './fixtures';
import { slowInEnglish } from './tags';

const PAGE = '/console/settings/erasure';

for (const locale of LOCALES) {
  test.describe(`in ${locale}`, slowInEnglish(locale), () => {
    test.use({ locale });
    const t = erasureTranslator(locale);

    test('an admin finds a customer’s payments, confirms, and erases those that have ended', async ({
      page,
      stack,
    }) => {
      const email = `${randomUUID()}@example.com`;
      const order = { amount: 18_600, currency: 'SAR', customer: { email }, description: 'For Layla' };
      const markup = `<img src=x> ${randomUUID()}`;
      const paid = await stack.createPayment({ ...order, source: 'tok_ok', order_id: markup });
      const open = await stack.createPayment(order);
      const read = async ({ id }) => (await stack.api('GET', `/api/v1/payments/${id}`)).body;
      await expect.poll(async () => (await read(paid)).status).toBe('succeeded');
      await signIn(page, stack.operator, PAGE);
      const box = page.getByLabel(t('find.value'));
      const status = page.getByRole('main').getByRole('status');
      const find = async (text: string) => {
        await box.fill(text);
        await page.getByRole('button', { name: t('find.submit') }).click();
      };

      await find('layla');
      await expect(box).toHaveAccessibleDescription(t('invalid.email'));
      await expectAccessible(page);

      await find(` ${email.toUpperCase()}`);
      await expect(panel(page, t('found.title', { count: 1 }))).toContainText(markup);
      await expect(panel(page, t('inProgress.title', { count: 1 })).getByRole('link')).toHaveCount(1);
      const erase = page.getByRole('button', { name: t('found.submit', { count: 1 }) });
      await erase.click();
      await expect(status).toHaveText(t('found.unconfirmed'));
      expect((await read(paid)).customer.email).toBe(email);
      await expectAccessible(page);

      await page.getByLabel(t('found.confirm')).check();
      await erase.click();
      await expect(status).toHaveText(t('erased', { count: 1 }));
      await expectAccessible(page);
      expect(await read(paid)).toMatchObject({
        customer: { email: null },
        description: null,
        erased_at: expect.any(String),
      });
      expect((await read(open)).customer.email).toBe(email);
      expect(page.url()).toBe(stack.url + PAGE);
      const logged = await query(stack.databaseUrl, 'SELECT * FROM staff_actions WHERE payment_id = $1', [paid.id]);
      expect(logged).toMatchObject([{ action: 'customer.erased', operator_email: stack.operator.email }]);
      expect(JSON.stringify(logged)).not.toContain(email);
    });
  });
}
