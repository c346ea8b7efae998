import {
  blockStorage,
  CARDS,
  EVERY_ATTEMPT,
  expect,
  expectHeadline,
  fillCard,
  keysSent,
  NOT_PAID,
  PAID,
  POLLS,
  pay,
  payButton,
  test,
  VERIFYING,
} from './checkout/fixtures';

test('a double click makes one intent', async ({ page, order, network }) => {
  const payment = await order();
  await page.goto(payment.url);
  await fillCard(page);
  await payButton(page).dblclick();
  await expectHeadline(page, PAID);
  expect(new Set(keysSent(network)).size).toBe(1);
  await payment.expectCharges(1);
});

test('a reload mid-payment shows verifying before any script runs, then resends', async ({ page, order, network }) => {
  const payment = await order();
  const cut = network.cutRequest(EVERY_ATTEMPT);
  await page.goto(payment.url);
  await pay(page);
  await cut.reached;

  let letScriptsIn = () => {};
  const scriptsAllowed = new Promise<void>((resolve) => {
    letScriptsIn = resolve;
  });
  await page.route(/\.js(\?|$)/, (route) => scriptsAllowed.then(() => route.continue()));
  await page.reload({ waitUntil: 'commit' });
  await expectHeadline(page, VERIFYING);

  cut.release();
  letScriptsIn();
  await expectHeadline(page, PAID);
  expect(new Set(keysSent(network)).size).toBe(1);
  await payment.expectCharges(1);
});

test('a tab that is closed before its request arrives is carried on by the next', async ({
  page,
  context,
  order,
  network,
}) => {
  const payment = await order();
  // After a decline the server renders "not charged", which the saved intent has made out of date.
  await page.goto(payment.url);
  await pay(page, CARDS.declined);
  await expectHeadline(page, NOT_PAID);
  const cut = network.cutRequest(EVERY_ATTEMPT);
  await pay(page);
  await cut.reached;
  await page.close();

  const reopened = await context.newPage();
  await reopened.goto(payment.url);
  await expectHeadline(reopened, VERIFYING);
  cut.release();
  await expectHeadline(reopened, PAID);
  expect(await reopened.evaluate(() => localStorage.length)).toBe(0);
  await payment.expectCharges(1);
});

test('a tab that is closed while the provider is asked is paid with no browser', async ({
  page,
  context,
  order,
  stack,
}) => {
  const payment = await order();
  const charge = stack.providerProxy.holdRequest({ method: 'POST', path: '/v1/charges', body: payment.reference });
  await page.goto(payment.url);
  await pay(page);
  await charge.reached;
  await page.close();
  charge.release();
  await expect.poll(async () => (await payment.current()).status).toBe('succeeded');

  const reopened = await context.newPage();
  await reopened.goto(payment.url);
  await expectHeadline(reopened, PAID);
  await payment.expectCharges(1);
});

test('a second tab learns of the first’s intent before the server does', async ({ page, context, order, network }) => {
  const payment = await order();
  const second = await context.newPage();
  await second.goto(payment.url);
  await expect(payButton(second)).toBeEnabled();
  const cut = network.cutRequest(EVERY_ATTEMPT);
  await page.goto(payment.url);
  await pay(page);
  await expectHeadline(second, VERIFYING);

  cut.release();
  await expectHeadline(page, PAID);
  await expectHeadline(second, PAID);
  expect(new Set(keysSent(network)).size).toBe(1);
  await payment.expectCharges(1);
});

test('two tabs that know nothing of each other both pay, and one is charged', async ({
  page,
  context,
  order,
  network,
}) => {
  const payment = await order();
  await blockStorage(context);
  const tabs = [page, await context.newPage()];
  network.cutRequest(POLLS);
  for (const tab of tabs) {
    await tab.goto(payment.url);
    await fillCard(tab);
    await expect(tab.getByText('You seem to be offline')).toBeVisible();
  }
  const held = network.holdRequest(EVERY_ATTEMPT);
  await Promise.all(tabs.map((tab) => payButton(tab).dispatchEvent('click')));
  await expect.poll(() => new Set(keysSent(network)).size).toBe(2);

  network.reset();
  for (const tab of tabs) await expectHeadline(tab, PAID);
  expect(held.requests.map(({ body }) => JSON.parse(body).attempt)).toEqual(held.requests.map(() => 1));
  await payment.expectCharges(1);
});

test('an open form follows a payment that is made on another device', async ({ page, browser, order }) => {
  const payment = await order();
  await page.goto(payment.url);
  await expect(payButton(page)).toBeEnabled();
  const elsewhere = await browser.newPage();
  await elsewhere.goto(payment.url);
  await pay(elsewhere);
  await expectHeadline(page, PAID);
  await elsewhere.close();
  await payment.expectCharges(1);
});

test('with storage blocked, a reload withdraws the request that it can no longer resend', async ({
  page,
  context,
  order,
  network,
}) => {
  const payment = await order();
  await blockStorage(context);
  const held = network.holdRequest(EVERY_ATTEMPT);
  await page.goto(payment.url);
  await pay(page);
  await held.reached;
  await page.reload();
  await expectHeadline(page, NOT_PAID);

  held.release();
  expect((await held.answered).status).toBe(409);
  await payment.expectCharges(0);
  await pay(page);
  await expectHeadline(page, PAID);
  await payment.expectCharges(1);
});

test('with storage blocked, a request that beats its withdrawal is shown as paid', async ({
  page,
  context,
  order,
  network,
}) => {
  const payment = await order();
  await blockStorage(context);
  network.cutRequest(POLLS);
  const held = network.holdRequest(EVERY_ATTEMPT);
  const withdrawal = network.holdRequest({ path: '/withdraw', count: Number.POSITIVE_INFINITY });
  await page.goto(payment.url);
  await pay(page);
  await held.reached;
  await page.getByRole('link', { name: 'العربية' }).click();
  await page.reload();
  await withdrawal.reached;
  await expectHeadline(page, 'نتحقق من عملية الدفع');

  held.release();
  await held.answered;
  network.reset();
  await expectHeadline(page, 'تم الدفع بنجاح');
  await payment.expectCharges(1);
});

test('a form that was put away is not trusted again until the server is heard', async ({ page, order, network }) => {
  const payment = await order();
  await page.goto(payment.url);
  await expect(payButton(page)).toBeEnabled();
  network.cutEverything(true);
  // Playwright turns Chromium's back/forward cache off, so the page is sent the events that it would get.
  await page.evaluate(() => {
    for (const type of ['pagehide', 'pageshow']) dispatchEvent(new PageTransitionEvent(type, { persisted: true }));
  });
  await expect(payButton(page)).toBeDisabled();
  network.cutEverything(false);
  await pay(page);
  await expectHeadline(page, PAID);
  await payment.expectCharges(1);
});
