import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { query } from '@/e2e/support/postgres';
import { LOCALES } from '@/lib/domain/locale';
import { checkoutMessages, checkoutTranslator } from '@/lib/i18n/messages/checkout';
import { newId } from '@/lib/platform/ids';
import { expectAccessible, NARROWEST_PHONE } from './checkout/accessible';
import {
  ATTEMPT,
  CARDS,
  expect,
  expectHeadline,
  fillCard,
  keysSent,
  PAID,
  POLLS,
  pay,
  payButton,
  test,
} from './checkout/fixtures';

test.use({ viewport: NARROWEST_PHONE });

const cancelButton = (page: Page) => page.locator('footer').getByRole('button');

for (const locale of LOCALES) {
  const { status, form } = checkoutMessages(locale);

  test(`a payment is made by keyboard alone, a mistake included, in ${locale}`, async ({ page, order }) => {
    const payment = await order({ locale, return_url: 'https://shop.example/' });
    await page.goto(payment.url);
    await expect(payButton(page)).toBeEnabled();
    const { keyboard } = page;
    // The language and the test cards come first.
    await keyboard.press('Tab');
    await keyboard.press('Tab');
    for (const text of ['4242424242424241', `12${new Date().getFullYear() + 2}`, '739', 'Test Card']) {
      await keyboard.press('Tab');
      await keyboard.type(text);
    }
    await keyboard.press('Enter');
    await expect(page.getByRole('group', { name: form.problem })).toBeFocused();
    for (const key of ['Tab', 'Enter', 'End', 'Backspace', '2', 'Enter']) await keyboard.press(key);

    await expectHeadline(page, status.succeeded.headline);
    await expect(page.getByRole('heading', { level: 1 })).toBeFocused();
    await keyboard.press('Tab');
    await keyboard.press('Tab');
    await expect(page.locator(':focus')).toHaveAttribute('href', 'https://shop.example/');
    await payment.expectCharges(1);
  });

  test(`the form warns of its expiry, and cancels only once that is known, in ${locale}`, async ({
    page,
    order,
    stack,
    network,
  }) => {
    const t = checkoutTranslator(locale);
    const cancelUrl = `${stack.url}/robots.txt?cart=1`;
    const payment = await order({
      locale,
      cancel_url: cancelUrl,
      return_url: 'https://shop.example/',
      expires_in: 299,
    });
    await page.goto(payment.url);
    await expect(page.locator('time')).toHaveAttribute('datetime', payment.expires_at);
    await expect(page.getByText(form.expiresSoon.slice(0, form.expiresSoon.indexOf('{')))).toBeVisible();
    await expect(payButton(page)).toBeEnabled();

    network.cutEverything(true);
    await expect(page.getByText(form.offline)).toBeVisible();
    await cancelButton(page).click();
    await expect(page.getByText(t('page.cancelUnanswered'))).toBeVisible();
    await expectAccessible(page, status.open.headline);
    expect((await payment.current()).status).toBe('open');

    network.reset();
    // The button moves up when this goes.
    await expect(page.getByText(form.offline)).toBeHidden();
    await cancelButton(page).click();
    await expect(page).toHaveURL(cancelUrl);
    expect((await payment.current()).status).toBe('canceled');
    await page.goto(payment.url);
    await expect(page.getByRole('main').getByRole('link')).toHaveAttribute('href', cancelUrl);
    await payment.expectCharges(0);
  });
}

test('cancelling a payment that another device has just paid shows the receipt', async ({
  page,
  order,
  stack,
  network,
}) => {
  const payment = await order({ cancel_url: 'https://shop.example/cart', return_url: 'https://shop.example/done' });
  network.holdRequest(POLLS);
  await page.goto(payment.url);
  const attempt = { key: crypto.randomUUID(), body: { attempt: 1, source: 'tok_ok' } };
  await stack.api('POST', `/api/checkout/${payment.url.split('/').at(-1)}/attempts`, attempt);
  await expect.poll(async () => (await payment.current()).status).toBe('succeeded');
  await cancelButton(page).click();
  await expectHeadline(page, PAID);
  await expect(page).toHaveURL(payment.url);
  await expect(page.getByRole('main').getByRole('link')).toHaveAttribute('href', 'https://shop.example/done');
  await payment.expectCharges(1);
});

test('the receipt names the card that paid, though a later number was burned', async ({ page, order, stack }) => {
  const payment = await order({ capture: 'manual' });
  await page.goto(payment.url);
  await pay(page, CARDS.good);
  await expect.poll(async () => (await payment.current()).status).toBe('authorized');
  await stack.api('POST', `/api/checkout/${payment.url.split('/').at(-1)}/attempts/2/withdraw`);
  expect((await payment.current()).attempts).toMatchObject([{ last4: '4242' }, { last4: null }]);
  await page.reload();
  await expect(page.getByRole('main')).toContainText('•••• 4242');
});

test('switching language keeps the card, its errors and a request that is out', async ({ page, order, network }) => {
  const arabic = checkoutMessages('ar');
  const payment = await order({ cancel_url: 'https://shop.example/cart' });
  await page.goto(payment.url);
  await expect(payButton(page)).toBeEnabled();
  await fillCard(page, '4242424242424241');
  await payButton(page).click();
  await page.getByRole('link', { name: 'العربية' }).click();
  await expect(page.locator('html')).toHaveAttribute('dir', 'rtl');
  await expect(page.getByLabel(arabic.card.number)).toHaveValue('4242 4242 4242 4241');
  await expect(page.getByLabel(arabic.card.number)).toHaveAccessibleDescription(arabic.card.errors.number_invalid);
  await expectAccessible(page, arabic.status.open.headline);

  const held = network.holdRequest({ ...ATTEMPT, count: Number.POSITIVE_INFINITY });
  await pay(page, CARDS.good);
  await held.reached;
  await expect(cancelButton(page)).toHaveCount(0);
  await page.getByRole('link', { name: 'English' }).click();
  held.release();
  await expectHeadline(page, PAID);
  expect(new Set(keysSent(network)).size).toBe(1);
  expect((await payment.current()).locale).toBe('ar');
  await payment.expectCharges(1);
});

test('a pale brand colour stays legible, and nothing moves when the logo arrives', async ({
  page,
  order,
  stack,
  network,
}) => {
  const png = readFileSync('docs/images/checkout-en.png');
  await query(stack.databaseUrl, `UPDATE merchants SET brand_color = '#ffee00'`);
  await query(stack.databaseUrl, 'INSERT INTO merchant_logos SELECT $1, id, $2 FROM merchants WHERE name = $3', [
    newId('logo'),
    png,
    'Bunn Roastery',
  ]);
  try {
    const logo = network.holdRequest({ path: /^\/api\/logos\// });
    await page.goto((await order({ return_url: 'https://shop.example/' })).url, { waitUntil: 'domcontentloaded' });
    await expect(payButton(page)).toBeEnabled();
    await page.evaluate(() => Promise.all([...document.fonts].map((font) => font.load().catch(() => font))));
    const boxes = () => Promise.all([page.locator('header a').boundingBox(), payButton(page).boundingBox()]);
    const before = await boxes();
    logo.release();
    await expect(page.getByRole('img', { name: 'Bunn Roastery' })).not.toHaveJSProperty('naturalWidth', 0);
    expect(await boxes()).toEqual(before);
    // A darker yellow: some red and green, and no blue.
    await expect(payButton(page)).toHaveCSS('background-color', /^rgb\([1-9]\d+, [1-9]\d+, 0\)$/);
    await expectAccessible(page, 'Pay by card');
  } finally {
    await query(stack.databaseUrl, 'UPDATE merchants SET brand_color = NULL; DELETE FROM merchant_logos');
  }
});
