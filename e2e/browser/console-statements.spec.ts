import { text } from 'node:stream/consumers';
import { DateTime } from 'luxon';
import type { Stack } from '@/e2e/support/stack';
import { LOCALES } from '@/lib/domain/locale';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { openAccountCase } from '@/lib/store/cases';
import type { Database } from '@/lib/store/database';
import { alertOf, expectAccessible, panel, signIn } from './console/helpers';
import { operatorOn } from './console/operators';
import { expect, test } from './fixtures';
import { slowInEnglish } from './tags';

/** The stack may have other merchants by now, so this one is found by its payment. */
async function openCase(stack: Stack, database: Database, currency: string) {
  const { id } = await stack.createPayment({ amount: 18_600, currency, source: 'tok_ok' });
  const { merchantId } = await database.prisma.payment.findUniqueOrThrow({ where: { id } });
  const opened = { merchantId, subject: id, detail: { amount: 500, currency }, owner: stack.operator.email };
  await openAccountCase(database, { ...opened, kind: 'unknown_money', openedAt: new Date() });
  return database.prisma.case.findFirstOrThrow({ where: { subject: id } });
}

for (const locale of LOCALES) {
  test.describe(`in ${locale}`, slowInEnglish(locale), () => {
    test.use({ locale });
    const t = consoleTranslator(locale);
    const currency = { en: 'KWD', ar: 'SAR' }[locale];

    test('finance adjusts a case, and finds it in the statement and the journal', async ({ page, database, stack }) => {
      const [finance, { id, merchantId }] = [
        await operatorOn(stack, 'finance'),
        await openCase(stack, database, currency),
      ];
      const press = (name: string) => page.getByRole('button', { name }).click();
      await signIn(page, finance, `/console/cases/${id}`);
      const amount = page.getByLabel(t('field.amount'));
      await amount.fill('1,250');
      await page.getByLabel(t('adjustment.direction')).selectOption('out');
      await page.getByLabel(t('adjustment.reason')).fill('فرق <b>رسوم</b>');
      await press(t('adjustment.review'));
      await expect(alertOf(page)).toHaveText(t('adjustment.problem.ambiguous_comma'));
      await expect(amount).toBeFocused();
      await expectAccessible(page);

      await amount.fill('١٫٢٥');
      await press(t('adjustment.review'));
      await expect(page.getByRole('heading', { name: /1\.25/ })).toBeFocused();
      await expectAccessible(page);
      await press(t('adjustment.change'));
      await expect(amount).toHaveValue('١٫٢٥');
      await press(t('adjustment.review'));
      await page.getByRole('button', { name: t('adjustment.book') }).dblclick();
      const resolution = page.getByRole('region', { name: t('cases.resolution'), exact: true });
      await expect(resolution).toContainText(new RegExp(`1.25.*<b>رسوم.*${finance.email}`));

      await page.getByRole('link', { name: t('statement.title') }).click();
      await page.getByLabel(t('field.merchant')).selectOption(merchantId);
      // The month may have ended since.
      const { effectiveAt } = await database.prisma.ledgerTransfer.findFirstOrThrow({ where: { cause: id } });
      const month = DateTime.fromJSDate(effectiveAt, { zone: 'Asia/Riyadh' }).toFormat('yyyy-MM');
      await page.locator('#month').fill(month);
      await press(t('statement.show'));
      await expect(page).toHaveURL(/month=/);
      await expect(panel(page, currency)).toContainText(t('statement.addsUp'));
      const line = panel(page, currency).getByRole('row', { name: t('statement.row.adjustment') });
      await expect(line.getByRole('cell')).toHaveText(['1', /-1\.25/]);
      await expectAccessible(page);

      const download = page.waitForEvent('download');
      await page.getByRole('link', { name: t('statement.journal') }).click();
      expect(await text(await (await download).createReadStream())).toContain(`${id},${finance.email},فرق`);

      const logged = await database.prisma.staffAction.findMany({ where: { operatorId: finance.id } });
      expect(logged.filter(({ action }) => action === 'case.adjusted')).toMatchObject([{ subject: id }]);
      expect(logged).toContainEqual(expect.objectContaining({ action: 'books.journal_exported', merchantId }));

      await page.goto('/console/statements?from=2027-02-02&to=2027-02-01');
      await expect(alertOf(page)).toHaveText(t('statement.problem.backwards'));
    });
  });
}

test('an operator who is moved to support loses the books, and a form that was open', async ({
  page,
  database,
  stack,
}) => {
  const [operator, { id }] = [await operatorOn(stack, 'admin'), await openCase(stack, database, 'JPY')];
  const journal = async () => (await page.request.get('/console/statements/journal', { maxRedirects: 0 })).status();
  expect(await journal()).toBe(307);
  await signIn(page, operator, `/console/cases/${id}`);
  await page.getByLabel('Amount').fill('100');
  await page.getByLabel('Direction').selectOption('in');
  await page.getByLabel('Reason for the adjustment').fill('Found');
  await page.getByRole('button', { name: 'Review' }).click();
  expect(await journal()).toBe(200);
  await expect(page.getByRole('button', { name: 'Book it' })).toBeVisible();

  await database.prisma.operator.update({ where: { email: operator.email }, data: { role: 'support' } });
  await page.getByRole('button', { name: 'Book it' }).click();
  await expect(panel(page, 'Settle with an adjustment')).toBeHidden();
  expect(await database.prisma.ledgerTransfer.count({ where: { cause: id } })).toBe(0);

  expect([await journal(), (await page.goto('/console/statements'))?.status()]).toEqual([403, 403]);
  await page.goto(`/console/cases/${id}`);
  await expect(panel(page, 'Resolution')).toBeVisible();
  await expect(page.getByText(/Statements|Settle with an adjustment/)).toHaveCount(0);
});
