import type { Page } from '@playwright/test';
import { LOCALES } from '@/lib/domain/locale';
import { LANGUAGE_NAMES, otherLocale } from '@/lib/i18n/locale';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { findingTranslator } from '@/lib/i18n/messages/finding';
import { TROUBLE_MESSAGES } from '@/lib/i18n/messages/trouble';
import { alertOf, button, expectAccessible, hydrated, notice, search, signIn, submitSignIn } from './console/helpers';
import { expect, test } from './fixtures';
import { slowInEnglish } from './tags';

/** Loses every form that the page sends, until the function that it gives is called. */
async function losePosts(page: Page) {
  let isLosing = true;
  await page.route('**', (route) =>
    isLosing && route.request().method() === 'POST' ? route.abort() : route.continue(),
  );
  return () => {
    isLosing = false;
  };
}

for (const locale of LOCALES) {
  test.describe(`in ${locale}`, slowInEnglish(locale), () => {
    test.use({ locale });
    const [t, finding] = [consoleTranslator(locale), findingTranslator(locale)];

    test('a lost sign-in or sign-out says so, and works when pressed again', async ({ page, stack }) => {
      await page.goto('/console');
      await hydrated(page);
      let reconnect = await losePosts(page);
      await submitSignIn(page, stack.operator);
      await expect(alertOf(page)).toHaveText(t('signIn.noAnswer'));
      await expect(page.locator('#email')).toHaveValue(stack.operator.email);
      await expectAccessible(page);
      reconnect();
      await button(page, t('signIn.submit')).click();
      await expect(page.getByRole('searchbox')).toBeVisible();

      await hydrated(page);
      reconnect = await losePosts(page);
      await button(page, t('shell.signOut')).click();
      await expect(page.getByRole('banner').getByRole('alert')).toHaveText(t('noAnswer'));
      await expect(page.getByRole('banner').getByRole('alert')).toBeInViewport();
      await expectAccessible(page);
      reconnect();
      await button(page, t('shell.signOut')).click();
      await expect(page).toHaveURL('/console/sign-in');
    });

    test('a lost search keeps what was typed, and works when pressed again', async ({ page, stack }) => {
      const { id, reference } = await stack.createPayment({ amount: 100, currency: 'SAR' });
      await signIn(page, stack.operator);
      const reconnect = await losePosts(page);
      await search(page, reference);
      await expect(notice(page, finding('search.noAnswer'))).toBeVisible();
      await expect(page.getByRole('searchbox')).toHaveValue(reference);
      await expectAccessible(page);
      reconnect();
      await page.getByRole('searchbox').press('Enter');
      await expect(page).toHaveURL(`/console/payments/${id}`);
    });

    for (const path of ['/console/sign-in', '/shop']) {
      test(`a lost change of language leaves ${path} on screen, and works when pressed again`, async ({ page }) => {
        const other = otherLocale(locale);
        await page.goto(path);
        await hydrated(page);
        const reconnect = await losePosts(page);
        await button(page, LANGUAGE_NAMES[other]).click();
        await expect(page.getByText(TROUBLE_MESSAGES[locale].noAnswer)).toBeInViewport();
        await expectAccessible(page);
        reconnect();
        await button(page, LANGUAGE_NAMES[other]).click();
        await expect(page.locator('html')).toHaveAttribute('lang', other);
        await expect(page.locator('form [role=alert]')).toHaveCount(0);
      });
    }
  });
}

test('a lost search by card stays open, and an answer still clears a card number', async ({ page, stack }) => {
  const t = findingTranslator('en');
  const [last4, amount] = [page.locator('#card-last4'), page.locator('#card-amount')];
  await signIn(page, stack.operator);
  await page.getByText(t('card.title')).click();
  await last4.fill('4242424242424242');
  await amount.fill('18.60');
  await amount.press('Enter');
  await expect(notice(page, t('card.invalid'))).toBeVisible();
  await expect(last4).toBeEmpty();

  await losePosts(page);
  await last4.fill('4242');
  await amount.press('Enter');
  await expect(notice(page, t('search.noAnswer'))).toBeVisible();
  await expect(amount).toBeVisible();
  await expect(amount).toHaveValue('18.60');
  await expect(last4).toHaveValue('4242');
  await expect(last4).not.toHaveAttribute('aria-invalid');
});

test.describe('with no scripts', () => {
  test.use({ javaScriptEnabled: false });

  test('signing in, searching by card, signing out and changing language work', async ({ page, stack }) => {
    const t = findingTranslator('en');
    await page.goto('/console');
    await submitSignIn(page, stack.operator);
    await page.getByText(t('card.title')).click();
    await page.locator('#card-last4').fill('42');
    await page.locator('#card-last4').press('Enter');
    await expect(notice(page, t('card.invalid'))).toBeVisible();
    await expect(page.locator('#card-last4')).toHaveValue('42');
    await button(page, consoleTranslator('en')('shell.signOut')).click();
    await expect(page).toHaveURL('/console/sign-in');
    await button(page, LANGUAGE_NAMES.ar).click();
    await expect(page.locator('html')).toHaveAttribute('lang', 'ar');
  });
});
