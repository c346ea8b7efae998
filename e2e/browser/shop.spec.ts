import type { Page } from '@playwright/test';
import { createTestDatabase } from '@/e2e/support/database';
import { reservePort } from '@/e2e/support/ports';
import { query } from '@/e2e/support/postgres';
import { environmentWith, LIVE_SETTINGS, startProcess } from '@/e2e/support/process';
import type { Stack } from '@/e2e/support/stack';
import { webProgram } from '@/lib/cli/programs';
import { LOCALES } from '@/lib/domain/locale';
import { ATTEMPT, CARDS, expectHeadline, PAID, pay, VERIFYING } from './checkout/fixtures';
import { alertOf, expectAccessible, panel, search, submitSignIn } from './console/helpers';
import { ALL_BUT_PINGS, expect, test } from './fixtures';

const PAY_PAGE = /\/pay\//;
const newest = async (stack: Stack) => (await stack.api('GET', '/api/v1/payments?limit=1')).body.data[0];

async function checkOut(page: Page) {
  await page.locator('form[action="/shop/checkout"] [type=submit]').click();
  await expect(page).toHaveURL(PAY_PAGE);
}

async function addFirst(page: Page, product: string) {
  await page.getByRole('button', { name: `One more: ${product}` }).click();
  await expect(page.getByRole('status', { name: `Quantity: ${product}` })).toHaveText('1');
}

const cartOf = (page: Page) =>
  page.locator('main form').evaluate((form: HTMLFormElement) => Object.fromEntries(new FormData(form)));

/** While this runs, the API answers every question about a payment with an error. */
async function withApiFailing(stack: Stack, steps: () => Promise<void>) {
  await query(stack.databaseUrl, 'ALTER TABLE payments RENAME TO payments_away');
  try {
    await steps();
  } finally {
    await query(stack.databaseUrl, 'ALTER TABLE payments_away RENAME TO payments');
  }
}

test.afterEach(({ stack }) => stack.providerProxy.reset());

test('a newcomer pays while the connection drops, and finds the payment in the console', async ({ page, stack }) => {
  await page.goto('/');
  await expect(page).toHaveURL('/shop');
  await addFirst(page, 'Brass dallah');
  await page.getByRole('radio', { name: 'KWD' }).check();
  await expect(panel(page, 'Your order')).toContainText(/Total\s*KWD\s27\.575/);
  await checkOut(page);

  // The server gets the request. The browser hears neither its reply nor any poll's.
  await page.route('**/api/checkout/**', async (route) => {
    if (route.request().method() === ATTEMPT.method) await route.fetch();
    await route.abort();
  });
  // Ends the poll that began before the cut.
  await page.reload();
  await pay(page, CARDS.replyLost);
  await expectHeadline(page, VERIFYING);
  const onScreen = await page
    .getByText(/^\d{3} \d{3} \d{3} \d{3}$/)
    .first()
    .innerText();
  await expect.poll(() => stack.movements(onScreen.replaceAll(' ', ''))).toHaveLength(1);
  await page.unrouteAll({ behavior: 'wait' });
  await expectHeadline(page, PAID);

  await page.getByRole('link', { name: /Return to .*Bunn Roastery/ }).click();
  await expectHeadline(page, 'Thank you, your order is paid');
  await page.getByRole('main').getByRole('link', { name: 'support console' }).click();
  await submitSignIn(page, stack.operator);
  await search(page, onScreen);
  await expect(panel(page, 'Did money move?')).toContainText('Yes');
  await expect(panel(page, 'Timeline')).toContainText('the outcome is unknown');
  expect(await stack.movements(onScreen.replaceAll(' ', ''))).toMatchObject([
    { kind: 'charge', amount: 27_575, currency: 'KWD' },
  ]);
});

test('a currency that is chosen before the scripts start is the one that is priced', async ({ page, network }) => {
  const scripts = network.holdRequest({ path: /\.js(\?|$)/, count: Number.POSITIVE_INFINITY });
  await page.goto(`${network.url}/shop`, { waitUntil: 'domcontentloaded' });
  await expect(page.getByRole('button', { name: 'One more: Brass dallah' })).toBeDisabled();
  await page.getByRole('radio', { name: 'KWD' }).check();

  scripts.release();
  await expect(panel(page, 'Your order')).toContainText(/Total\s*KWD/);
  expect(await cartOf(page)).toMatchObject({ currency: 'KWD' });
});

test('a cart sent again is one payment, and a changed cart or a new visit is another', async ({ page, stack }) => {
  const send = async (form: object) =>
    (await page.request.post('/shop/checkout', { form, maxRedirects: 0 })).headers().location;
  await page.goto('/shop');
  const cart = await cartOf(page);
  const [first, ...repeats] = await Promise.all([send(cart), send(cart), send({ ...cart, amount: 1 })]);
  expect(first).toMatch(PAY_PAGE);
  expect(repeats).toEqual([first, first]);
  expect(await newest(stack)).toMatchObject({
    checkout_url: first,
    amount: 8_650,
    items: [{ name: 'Khawlani beans, 250 g', quantity: 1, unit_amount: 8_650 }],
    locale: 'en',
  });

  await page.goto('/shop');
  const others = [
    await send({ ...cart, finjan: 2 }),
    await send({ ...cart, currency: 'JPY' }),
    await send(await cartOf(page)),
  ];
  for (const other of others) expect(other).toMatch(PAY_PAGE);
  expect(new Set([first, ...others]).size).toBe(4);

  for (const wrong of [{ khawlani: 0 }, { dallah: -1 }, { dallah: 1.5 }, { dallah: 10 }, { currency: 'EUR' }]) {
    expect(await send({ ...cart, ...wrong })).toBe('/shop');
  }
});

test('the order page believes only the API, and waits out an unknown outcome', async ({ page, stack, context }) => {
  await page.goto(`${stack.url.replace('127.0.0.1', 'localhost')}/shop`);
  await checkOut(page);
  const { return_url, reference } = await newest(stack);
  const order = await context.newPage();
  await order.goto(`${return_url}?status=succeeded`);
  await expectHeadline(order, 'This order is not paid yet');

  stack.providerProxy.cutReply(ALL_BUT_PINGS);
  await pay(page);
  await expectHeadline(order, 'We’re waiting to hear about your payment');
  await expect(order.getByRole('main').getByRole('link', { name: /Back to the shop|Go to the payment/ })).toHaveCount(
    0,
  );
  stack.providerProxy.reset();
  await expectHeadline(order, 'Thank you, your order is paid');
  expect(await stack.movements(reference)).toHaveLength(1);

  await order.goto('/shop/orders/bunn-0');
  await expectHeadline(order, 'We can’t find this order');
});

test('while the API fails, the shop keeps the cart and claims nothing about the money', async ({ page, stack }) => {
  await page.goto('/shop');
  await addFirst(page, 'Two finjan cups');
  const cart = await cartOf(page);
  await withApiFailing(stack, async () => {
    await page.getByRole('button', { name: 'Check out' }).click();
    await expect(alertOf(page)).toContainText('We could not open the payment page');
  });
  expect(await cartOf(page)).toEqual(cart);
  await checkOut(page);

  const { return_url } = await newest(stack);
  await withApiFailing(stack, async () => {
    await page.goto(return_url);
    await expectHeadline(page, 'We can’t check your order right now');
  });
  await expectHeadline(page, 'This order is not paid yet');
});

test('live mode has no shop, even beside a demo key', async ({ request, stack }) => {
  const [database, port] = await Promise.all([createTestDatabase(), reservePort()]);
  const env = environmentWith({
    ...LIVE_SETTINGS,
    MARRA_DATA_DIR: stack.dataDir,
    PUBLIC_URL: `https://127.0.0.1:${port}`,
    PORT: String(port),
    DATABASE_URL: database.url,
  });
  const web = await startProcess(webProgram(env));
  try {
    const ask = (path: string, method = 'GET') =>
      request.fetch(`http://127.0.0.1:${port}${path}`, { method, maxRedirects: 0 });
    expect((await ask('/')).headers().location).toBe('/console');
    for (const path of ['/shop', '/shop/orders/none', '/shop/orders/none/version']) {
      expect((await ask(path)).status()).toBe(404);
    }
    expect((await ask('/shop/checkout', 'POST')).status()).toBe(404);
  } finally {
    await web.stop();
    await database.drop();
  }
});

for (const locale of LOCALES) {
  test.describe(`in ${locale}`, () => {
    test.use({ locale });

    test('the shop is accessible, and hands its language to the checkout', async ({ page, stack }) => {
      await page.goto('/shop');
      await expectAccessible(page);
      await checkOut(page);
      const payment = await newest(stack);
      expect(payment.locale).toBe(locale);
      await page.goto(payment.return_url);
      await expectAccessible(page);
    });
  });
}
