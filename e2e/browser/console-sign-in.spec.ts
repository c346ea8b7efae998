import { query } from '@/e2e/support/postgres';
import { LOCALES } from '@/lib/domain/locale';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { FAILURES_PER_ADDRESS } from '@/lib/support/sign-in-limits';
import { alertOf, search, signIn, submitSignIn } from './console/helpers';
import { expect, test } from './fixtures';
import { slowInEnglish } from './tags';

const SIGN_IN = /\/console\/sign-in/;

test.afterEach(({ stack }) => query(stack.databaseUrl, 'DELETE FROM rate_limits'));

for (const locale of LOCALES) {
  test.describe(`in ${locale}`, slowInEnglish(locale), () => {
    test.use({ locale });
    const t = consoleTranslator(locale);

    for (const host of ['127.0.0.1', 'localhost']) {
      test(`an operator signs in and out at ${host}`, async ({ page, stack, context }) => {
        const home = `${stack.url.replace('127.0.0.1', host)}/console`;
        await signIn(page, { ...stack.operator, email: stack.operator.email.toUpperCase() }, home);
        await expect(page).toHaveURL(home);
        const cookies = await context.cookies();
        expect(cookies).toMatchObject([{ httpOnly: true, sameSite: 'Lax', path: '/console' }]);

        await page.getByRole('button', { name: t('shell.signOut') }).click();
        await expect(page).toHaveURL(SIGN_IN);
        // The session has ended on the server too, so a copy of the cookie is worth nothing.
        await context.addCookies(cookies);
        await page.goto(home);
        await expect(page).toHaveURL(SIGN_IN);
      });
    }

    test('a wrong password keeps the email, and too many stop even the right one', async ({ page, stack }) => {
      await page.goto('/console');
      for (let tries = 0; tries < FAILURES_PER_ADDRESS; tries++) {
        await submitSignIn(page, { ...stack.operator, password: 'not the password' });
        await expect(page.locator('#password')).toBeEmpty();
        await expect(alertOf(page)).toHaveText(t('signIn.refused'));
      }
      await expect(page.locator('#email')).toHaveValue(stack.operator.email);

      // The count is in the database, so another web process knows it.
      const other = await stack.startWeb();
      await page.goto(`${other.url}/console`);
      await submitSignIn(page, stack.operator);
      // Its first sentence: the second counts the minutes.
      await expect(alertOf(page)).toContainText(t('signIn.limited', { minutes: 5 }).split('.')[0]);
      await other.stop();

      await query(stack.databaseUrl, 'UPDATE rate_limits SET expire = 0');
      await signIn(page, stack.operator);
    });
  });
}

test('nothing is shown without a sign-in, which then leads back to the page', async ({ page, stack }) => {
  const { id, reference } = await stack.createPayment({ amount: 100, currency: 'SAR', order_id: 'private-order' });
  const path = `/console/payments/${id}`;
  for (const address of ['/console', path]) {
    const whole = await page.request.get(address, { maxRedirects: 0 });
    expect(whole.headers().location).toMatch(SIGN_IN);
    // As the router asks for it, when it follows a link.
    const part = await page.request.get(address, { headers: { rsc: '1' } });
    expect((await whole.text()) + (await part.text())).not.toMatch(new RegExp(`${reference}|private-order`));
  }
  expect((await page.request.get(`${path}/version`)).status()).toBe(401);
  expect((await page.request.post('/api/auth/sign-up/email', { data: stack.operator })).status()).toBe(404);

  await signIn(page, stack.operator, path);
  await expect(page).toHaveURL(path);
});

test('a search after the session has ended asks for a sign-in', async ({ page, stack }) => {
  await signIn(page, stack.operator);
  await query(stack.databaseUrl, "UPDATE operator_sessions SET expires_at = now() - interval '1 second'");
  await search(page, 'anything');
  await expect(page).toHaveURL(SIGN_IN);
});

test('signing in never leads out of the console', async ({ page, stack }) => {
  const elsewhere = [stack.sandboxUrl, stack.sandboxUrl.replace('http:', ''), '/console/../shop', '/consoled'];
  await signIn(page, stack.operator, `/console/sign-in?next=${elsewhere[0]}`);
  await expect(page).toHaveURL('/console');
  for (const next of elsewhere) {
    const reply = await page.request.get('/console/sign-in', { params: { next }, maxRedirects: 0 });
    expect(reply.headers().location).toBe('/console');
  }
});

test('with no scripts, signing in and searching work and put nothing in an address', async ({ page, stack }) => {
  const { id, reference } = await stack.createPayment({ amount: 100, currency: 'SAR' });
  const addresses: string[] = [];
  page.on('request', (request) => addresses.push(request.url()));
  await page.route('**/*.js*', (route) => route.abort());

  await page.goto('/console');
  await submitSignIn(page, { ...stack.operator, password: 'not-the-password' });
  await expect(alertOf(page)).toContainText('is wrong');
  expect(await page.content()).not.toContain('not-the-password');
  await submitSignIn(page, stack.operator);
  await search(page, '4242424242424242');
  await expect(page.getByRole('status')).toContainText('looks like a card number');
  expect(await page.content()).not.toContain('4242424242424242');
  await search(page, reference);
  await expect(page).toHaveURL(`/console/payments/${id}`);
  expect(addresses.join()).not.toMatch(new RegExp(`password|${stack.operator.password}|${reference}|42424242`));
});
