import { randomUUID } from 'node:crypto';
import type { Page } from '@playwright/test';
import { TOTP } from 'otpauth';
import { query } from '@/e2e/support/postgres';
import { LOCALES } from '@/lib/domain/locale';
import { accessTranslator } from '@/lib/i18n/messages/access';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { alertOf, button, expectAccessible, notice, panel, signIn, submitSignIn } from './console/helpers';
import { operatorOn } from './console/operators';
import { expect, test } from './fixtures';
import { slowInEnglish } from './tags';
import { arabicDigits, MARKUP } from './text';

const PASSWORD = 'a password of my own';
const STEP_MS = 30_000;

const press = (page: Page, name: string) => button(page, name).click();
const secrets = (page: Page) => page.getByRole('status').getByRole('listitem');

async function enter(page: Page, fields: Record<string, string>) {
  for (const [id, value] of Object.entries(fields)) await page.locator(`#${id}`).fill(value);
  await page.keyboard.press('Enter');
}

async function shownApp(page: Page) {
  return new TOTP({ secret: (await page.locator('form code').innerText()).replaceAll(' ', '') });
}

// A flow here signs in several times, and scans up to six states.
test.describe.configure({ timeout: 240_000 });
test.afterEach(({ stack }) => query(stack.databaseUrl, 'DELETE FROM rate_limits'));

for (const locale of LOCALES) {
  test.describe(`in ${locale}`, slowInEnglish(locale), () => {
    test.use({ locale });
    const [t, words] = [accessTranslator(locale), consoleTranslator(locale)];

    test('an operator enrols, then signs in with a code and with a backup code', async ({ page, stack, context }) => {
      const operator = await operatorOn(stack, 'support');
      await signIn(page, operator, '/console/account');
      await enter(page, { confirm: 'not my password' });
      await expect(notice(page, t('problem.wrong_password'))).toBeVisible();
      await expectAccessible(page);
      await enter(page, { confirm: operator.password });

      await expect(page.getByRole('img', { name: t('enrol.qr') })).toBeVisible();
      const app = await shownApp(page);
      await enter(page, { code: '12' });
      await expect(notice(page, t('problem.wrong_code'))).toBeVisible();
      await expectAccessible(page);
      await enter(page, { code: app.generate() });
      await expect(secrets(page)).toHaveCount(10);
      const backup = await secrets(page).first().innerText();
      await expectAccessible(page);

      for (const code of [() => arabicDigits(app.generate({ timestamp: Date.now() + STEP_MS })), () => backup]) {
        await context.clearCookies();
        await page.goto('/console/account');
        await submitSignIn(page, operator);
        await enter(page, { code: '00000 00000' });
        await expect(notice(page, t('problem.wrong_code'))).toBeVisible();
        await expectAccessible(page);
        await enter(page, { code: code() });
        await expect(page).toHaveURL('/console/account');
      }
      await expect(panel(page, t('factor.title'))).toContainText(t('factor.left', { count: '9' }));
      await page.locator('#confirm').fill(operator.password);
      await press(page, t('factor.renew'));
      await expect(secrets(page)).toHaveCount(10);
      await expectAccessible(page);
    });

    test('an operator ends another session, and changes their password', async ({ page, stack, browser }) => {
      const operator = await operatorOn(stack, 'finance');
      const other = await browser.newPage({ baseURL: stack.url, userAgent: MARKUP });
      await signIn(other, operator);
      await signIn(page, operator, '/console/account');
      await expect(panel(page, t('sessions.title'))).toContainText(t('sessions.unknownDevice'));
      await expect(panel(page, t('sessions.title'))).toContainText('127.0.0.1');
      await expectAccessible(page);
      await press(page, t('sessions.end'));
      await expect(notice(page, t('done.session_revoked'))).toBeVisible();
      await other.reload();
      await expect(other).toHaveURL('/console/sign-in');

      await enter(page, { current: operator.password, new: PASSWORD, again: PASSWORD });
      await expect(notice(page, t('done.password_changed'))).toBeVisible();
      await signIn(other, { ...operator, password: PASSWORD });
      await other.close();
    });

    test('an admin adds, promotes and deactivates an operator, and the log says so', async ({
      page,
      stack,
      browser,
    }) => {
      const admin = await operatorOn(stack, 'admin');
      const email = `${randomUUID()}@shop.example`;
      await signIn(page, admin, '/console/settings/operators');
      await enter(page, { name: MARKUP, email: admin.email });
      await expect(notice(page, t('problem.taken'))).toBeVisible();
      await enter(page, { email: email.toUpperCase() });
      const password = await secrets(page).innerText();
      await expectAccessible(page);

      const theirs = await (await browser.newContext({ baseURL: stack.url, locale })).newPage();
      await theirs.goto('/console/statements');
      await submitSignIn(theirs, { email, password });
      await enter(theirs, { new: PASSWORD, again: 'another one entirely' });
      await expect(notice(theirs, t('problem.password_differs'))).toBeVisible();
      await expectAccessible(theirs);
      await enter(theirs, { new: PASSWORD, again: PASSWORD });
      await expect(theirs.getByRole('heading', { level: 1 })).toHaveText(t('forbidden.title'));
      const statements = theirs.getByRole('link', { name: words('statement.title'), exact: true });
      await expect(statements).toHaveCount(0);
      await expectAccessible(theirs);

      await page.getByRole('row', { name: email }).getByRole('link', { name: MARKUP }).click();
      await expect(page.getByRole('heading', { level: 1 })).toHaveText(MARKUP);
      await page.locator('[value=finance]').check();
      await press(page, t('operators.changeRole'));
      await expect(notice(page, t('done.role_changed'))).toBeVisible();
      await expect(page.locator('[value=finance]')).toBeChecked();
      await theirs.reload();
      await expect(statements).toBeVisible();

      await press(page, t('change.deactivated.submit'));
      await expect(notice(page, t('done.deactivated'))).toBeVisible();
      await expectAccessible(page);
      await theirs.reload();
      await submitSignIn(theirs, { email, password: PASSWORD });
      await expect(alertOf(theirs)).toHaveText(words('signIn.deactivated'));
      await theirs.context().close();

      await page.getByRole('link', { name: t('operators.activity') }).click();
      await expect(page.getByRole('rowheader')).toHaveText([
        t('action.session.refused'),
        t('action.books.statement_viewed'),
        t('action.account.password_changed'),
        t('action.session.signed_in'),
      ]);
      await page.getByLabel(t('audit.operator')).selectOption(admin.email);
      await page.getByLabel(t('audit.action')).selectOption('operator.role_changed');
      await press(page, words('queue.apply'));
      await expect(page.getByRole('rowheader')).toHaveText([t('action.operator.role_changed')]);
      await expect(page.getByRole('row').last()).toContainText(email);
      await expectAccessible(page);
    });

    test('on a phone, the menu opens by keyboard and holds every section', async ({ page, stack }) => {
      await page.setViewportSize({ width: 320, height: 640 });
      await signIn(page, stack.operator);
      const log = page.getByRole('link', { name: t('navigation.auditLog') });
      await expect(log).toBeHidden();
      await page.getByRole('button', { name: t('navigation.menu') }).press('Enter');
      await log.press('Enter');
      await expect(page).toHaveURL('/console/audit-log');
      await press(page, t('navigation.menu'));
      await expect(log).toHaveAttribute('aria-current');
      await expectAccessible(page);
    });

    test("the log is filtered by a payment's reference, and shows its facts as text", async ({ page, stack }) => {
      const { id, reference } = await stack.createPayment({ amount: 12_345, currency: 'KWD' });
      await query(
        stack.databaseUrl,
        "INSERT INTO staff_actions (action, payment_id, subject, detail) VALUES ('payment.refunded', $1, $2, $3)",
        [id, MARKUP, { amount: 12_345, currency: 'KWD' }],
      );
      await signIn(page, stack.operator, '/console/audit-log');
      await enter(page, { payment: arabicDigits(reference).replace(/.../g, '$& ') });
      await expect(page.getByRole('rowheader')).toHaveText([t('action.payment.refunded')]);
      await expect(page.getByRole('row').last()).toContainText(MARKUP);
      await expect(page.getByRole('row').last()).toContainText({ en: 'KWD 12.345', ar: '12.345 د.ك' }[locale]);
      await expect(page.getByRole('row').getByRole('link')).toHaveAttribute('href', `/console/payments/${id}`);
      await expectAccessible(page);
    });
  });
}

test('with no scripts, enrolment still shows the backup codes', async ({ page, stack }) => {
  const operator = await operatorOn(stack, 'support');
  await page.route('**/*.js*', (route) => route.abort());
  await page.goto('/console/account');
  await submitSignIn(page, operator);
  await enter(page, { confirm: operator.password });
  await enter(page, { code: (await shownApp(page)).generate() });
  await expect(secrets(page)).toHaveCount(10);
  await page.getByRole('link', { name: 'Continue' }).click();
  await expect(panel(page, 'Two-step sign-in')).toContainText('Backup codes left: 10');
});

test('a slow double click on Deactivate does not reactivate', async ({ page, stack }) => {
  const t = accessTranslator('en');
  const { id } = await operatorOn(stack, 'support');
  await signIn(page, stack.operator, `/console/settings/operators/${id}`);
  await press(page, t('change.deactivated.submit'));
  await button(page, t('change.reactivated.submit')).dispatchEvent('click', { detail: 2 });
  // Actions run in order, so a reactivation would be done before this is.
  await press(page, t('change.sessions_revoked.submit'));
  await expect(notice(page, t('done.sessions_revoked'))).toBeVisible();
  await expect(button(page, t('change.reactivated.submit'))).toBeVisible();
});
