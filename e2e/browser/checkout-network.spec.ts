import { sandboxControl } from '@/e2e/support/sandbox-control';
import { groupReference } from '@/lib/domain/reference';
import {
  ATTEMPT,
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

test('a cut while the card is tokenized is safe to retry, with the card still typed', async ({
  page,
  order,
  stack,
  network,
}) => {
  const payment = await order();
  await page.route('**/v1/tokens', (route) => route.continue({ url: `${stack.providerProxy.url}/v1/tokens` }));
  const cut = stack.providerProxy.cutReply({ method: 'POST', path: '/v1/tokens' });
  await page.goto(payment.url);
  await pay(page);
  expect((await cut.answered).status).toBe(201);
  await expect(page.getByText('We could not send your card details')).toBeVisible();
  expect(keysSent(network)).toEqual([]);
  await payment.expectCharges(0);

  await payButton(page).click();
  await expectHeadline(page, PAID);
  await payment.expectCharges(1);
});

test('a request that is cut before it arrives is sent again under the same key', async ({ page, order, network }) => {
  const payment = await order();
  const cut = network.cutRequest(EVERY_ATTEMPT);
  await page.goto(payment.url);
  await pay(page);
  await expectHeadline(page, VERIFYING);
  await expect(page.getByText(groupReference(payment.reference))).toBeVisible();
  await expect(payButton(page)).toHaveCount(0);
  await expect.poll(() => cut.requests.length).toBeGreaterThan(1);

  cut.release();
  await expectHeadline(page, PAID);
  expect(new Set(keysSent(network)).size).toBe(1);
  expect(new Set(cut.requests.map(({ body }) => body)).size).toBe(1);
  await payment.expectCharges(1);
});

test('a reply that is cut after the server has charged is made good by a replay', async ({ page, order, network }) => {
  const payment = await order();
  network.cutRequest(POLLS);
  const cut = network.cutReply(EVERY_ATTEMPT);
  await page.goto(payment.url);
  await pay(page);
  await cut.answered;
  await expectHeadline(page, VERIFYING);
  // A replay that said "processing" would be the last thing that this page hears.
  await expect.poll(async () => (await payment.current()).status).toBe('succeeded');

  cut.release();
  await expectHeadline(page, PAID);
  await payment.expectCharges(1);
});

test('a reply that never comes is overtaken by the poll', async ({ page, order, network }) => {
  const payment = await order();
  network.holdReply(EVERY_ATTEMPT);
  await page.goto(payment.url);
  await pay(page);
  await expectHeadline(page, PAID);
  await payment.expectCharges(1);
});

test('cuts during polling keep the page verifying until it hears the outcome', async ({
  page,
  order,
  network,
  stack,
}) => {
  const payment = await order();
  const hidden = await sandboxControl(stack.sandboxUrl).addFault({ type: 'not_found', reference: payment.reference });
  await page.goto(payment.url);
  await pay(page);
  await expectHeadline(page, VERIFYING);

  network.cutEverything(true);
  await expect(page.getByText('We can’t check right now')).toBeVisible();
  await hidden.release();
  await expect.poll(async () => (await payment.current()).status).toBe('succeeded');
  await expectHeadline(page, VERIFYING);

  network.cutEverything(false);
  await expectHeadline(page, PAID);
  await payment.expectCharges(1);
});

test('the test card whose reply gets lost ends as paid', async ({ page, order }) => {
  const payment = await order();
  await page.goto(payment.url);
  await expect(payButton(page)).toBeEnabled();
  await page.getByText('Test mode').click();
  await page.getByRole('button', { name: 'Reply gets lost' }).click();
  await payButton(page).click();
  await expectHeadline(page, PAID);
  expect((await payment.current()).attempts).toMatchObject([{ last4: CARDS.replyLost.slice(-4) }]);
  await payment.expectCharges(1);
});

test('a 503, a 429 and a captive portal’s page are not outcomes', async ({ page, order, network }) => {
  const payment = await order();
  network.answer(ATTEMPT, 503);
  network.answer(ATTEMPT, 429, { headers: { 'retry-after': '1' } });
  network.answer(ATTEMPT, 200, { body: '<h1>Sign in to the Wi-Fi</h1>' });
  await page.goto(payment.url);
  await pay(page);
  await expectHeadline(page, PAID);
  expect(keysSent(network)).toHaveLength(4);
  await payment.expectCharges(1);
});

test('going offline says so, says when it is safe to leave, and recovers', async ({
  page,
  context,
  order,
  network,
}) => {
  const payment = await order();
  const cut = network.cutRequest(EVERY_ATTEMPT);
  await page.clock.install();
  await page.goto(payment.url);
  await pay(page);
  await cut.reached;
  await context.setOffline(true);
  await expect(page.getByText('We can’t check right now')).toBeVisible();
  await expect(page.getByText('It is safe to leave')).toBeHidden();
  await page.clock.fastForward('00:31');
  await expect(page.getByText('It is safe to leave')).toBeVisible();

  cut.release();
  await context.setOffline(false);
  await expectHeadline(page, PAID);
  await payment.expectCharges(1);
});

test('a request that is delivered after its attempt was withdrawn charges nothing', async ({
  page,
  order,
  network,
}) => {
  const payment = await order();
  const held = network.holdRequest(EVERY_ATTEMPT);
  // With no poll to correct it, the page has only the device's clock to tell how much time has passed.
  const polls = network.cutRequest(POLLS);
  await page.clock.install();
  await page.goto(payment.url);
  await pay(page);
  await held.reached;
  await page.clock.fastForward('02:01');
  await expectHeadline(page, NOT_PAID);
  await expect(page.getByText('You were not charged')).toBeVisible();

  held.release();
  polls.release();
  expect((await held.answered).status).toBe(409);
  await payment.expectCharges(0);

  await payButton(page).click();
  await expectHeadline(page, PAID);
  await payment.expectCharges(1);
});

test('a phone whose clock is a day behind can pay', async ({ page, order }) => {
  const payment = await order();
  await page.clock.install({ time: Date.now() - 86_400_000 });
  await page.goto(payment.url);
  await pay(page);
  await expectHeadline(page, PAID);
  await payment.expectCharges(1);
});

test('Enter with scripts stalled sends nothing, and the card survives their arrival', async ({
  page,
  order,
  network,
}) => {
  const payment = await order();
  const scripts = network.holdRequest({ path: /\.js(\?|$)/, count: Number.POSITIVE_INFINITY });
  await page.goto(payment.url, { waitUntil: 'commit' });
  await fillCard(page);
  await page.locator('#card-number').press('Enter');
  await expect(payButton(page)).toBeDisabled();
  await expect(page.locator('input[name]')).toHaveCount(0);
  // Even a submission that ignores the button, as a password manager's may, has no field to carry.
  expect(await page.locator('form').evaluate((form: HTMLFormElement) => [...new FormData(form)])).toEqual([]);

  scripts.release();
  await expect(payButton(page)).toBeEnabled();
  await payment.expectCharges(0);
  await page.locator('#card-number').press('Enter');
  await expectHeadline(page, PAID);
  expect(network.requests.filter(({ path }) => path.startsWith('/pay/'))).toHaveLength(1);
  expect(JSON.stringify(network.requests)).not.toMatch(/4242\D{0,3}4242|Test\W{1,3}Card|\b739"/);
  await payment.expectCharges(1);
});

test('the recorder catches a page that is tricked into showing a failure', async ({
  page,
  order,
  network,
  recorder,
  request,
}) => {
  const payment = await order();
  const checkout = await (await request.get(payment.checkout_url.replace('/pay/', '/api/checkout/'))).json();
  const failure = { code: 'card_declined', next_step: 'use_another_card', hold_possible: false };
  const forged = { ...checkout, version: 99, failure, next_attempt: 2, attempts: [{ number: 1, status: 'failed' }] };
  network.answer(ATTEMPT, 402, { body: JSON.stringify({ payment: forged }) });
  await page.goto(payment.url);
  await pay(page);
  await expectHeadline(page, NOT_PAID);

  const truth = await payment.current();
  await expect.poll(() => recorder.lies(truth).join()).toMatch(/Pay was enabled.*A failure was shown/s);
});
