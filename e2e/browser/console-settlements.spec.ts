import { query } from '@/e2e/support/postgres';
import { LOCALES } from '@/lib/domain/locale';
import { settlementTranslator } from '@/lib/i18n/messages/settlement';
import { button, expectAccessible, notice, panel, signIn } from './console/helpers';
import { operatorOn } from './console/operators';
import { expect, test } from './fixtures';
import { slowInEnglish } from './tags';

const PAGE = '/console/settlements';

for (const locale of LOCALES) {
  test.describe(`in ${locale}`, slowInEnglish(locale), () => {
    test.use({ locale });
    const t = settlementTranslator(locale);

    test('finance is told what is ambiguous, settles it, and sees the import', async ({ page, database, stack }) => {
      await signIn(page, await operatorOn(stack, 'finance'), PAGE);
      const { id } = await stack.createPayment({ amount: 100, currency: 'SAR' });
      const { providerAccountId } = await database.prisma.payment.findUniqueOrThrow({ where: { id } });
      await page.getByLabel(t('form.account')).selectOption(providerAccountId);

      const name = `${id}.csv`;
      const csv = `id;type;source;currency;amount;fee;vat;at\n${id};payout;po_1;EUR;-12,50;0;0;01/02/2026\n`;
      await page.locator('[type=file]').setInputFiles({ name, mimeType: 'text/csv', buffer: Buffer.from(csv) });
      const submit = page.getByRole('button', { name: t('form.submit'), exact: true });
      await submit.click();
      await expect(panel(page, t('form.title')).getByRole('status')).toContainText(t('refusal.ambiguous_dateOrder'));

      await page.getByLabel(t('form.dateOrder')).selectOption('dmy');
      await submit.click();
      await expect(page.getByRole('article').filter({ hasText: name })).toContainText('12.50');
      const logged = await query(stack.databaseUrl, 'SELECT action FROM staff_actions WHERE subject = $1', [name]);
      expect(logged).toEqual([{ action: 'books.settlement_uploaded' }]);
      await expectAccessible(page);
    });
  });
}

test('neither support nor a stranger can upload', async ({ page, stack }) => {
  const upload = async () =>
    (await page.request.post(`${PAGE}/upload`, { data: 'a', headers: { origin: stack.url } })).status();
  expect(await upload()).toBe(401);
  await signIn(page, await operatorOn(stack, 'support'));
  expect(await upload()).toBe(403);
  expect((await page.goto(PAGE))?.status()).toBe(403);
});

test('an upload that gets no answer says so, and keeps its file', async ({ page, stack, context }) => {
  const t = settlementTranslator('en');
  await signIn(page, stack.operator, PAGE);
  const file = page.locator('[type=file]');
  await file.setInputFiles({ name: 'kept.csv', mimeType: 'text/csv', buffer: Buffer.from('id') });
  await context.setOffline(true);
  await button(page, t('form.submit')).click();
  await expect(notice(page, t('form.noAnswer'))).toBeVisible();
  await expectAccessible(page);
  await expect(file).toHaveValue(/kept\.csv$/);
});
