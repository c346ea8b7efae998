import type { Page } from '@playwright/test';
import { SCRIPT_URL, serveStripeScript } from '@/e2e/stand-ins/stripe/script';
import { type StripeStandIn, startStripe } from '@/e2e/stand-ins/stripe/stand-in';
import { type FaultProxy, startFaultProxy } from '@/e2e/support/fault-proxy';
import {
  ASKS_BANK,
  ATTEMPT,
  test as base,
  expect,
  expectHeadline,
  NOT_PAID,
  PAID,
  payButton,
  VERIFYING,
} from './checkout/fixtures';

const CARDS = { good: '4242424242424242', noFunds: '4000000000009995', secure: '4000002760003184' };

const UNAVAILABLE = 'The card form could not load';

const test = base.extend<{ standIn: StripeStandIn; toStripe: FaultProxy }>({
  standIn: async ({ context }, use) => {
    const standIn = await startStripe();
    await serveStripeScript(context, standIn.stripe);
    await use(standIn);
    await standIn.stop();
  },
  toStripe: async ({ standIn }, use) => {
    const proxy = await startFaultProxy(standIn.url);
    await use(proxy);
    await proxy.stop();
  },
  order: async ({ order, stack, standIn, toStripe }, use) => {
    const credentials = standIn.credentials(toStripe.url);
    const apiKey = await stack.addMerchant({ name: 'stripe', account: standIn.account, credentials });
    await use((body) => order({ currency: 'AED', ...body }, { apiKey, moved: standIn.moved }));
  },
});

const cardBox = (page: Page) => page.frameLocator('iframe[title=Card]').getByRole('textbox');
const continueToBank = (page: Page) => page.getByRole('button', { name: 'Continue with your bank' }).click();

async function pay(page: Page, number: string) {
  await cardBox(page).fill(number);
  await payButton(page).click();
}

async function answerBank(page: Page, name: 'Complete' | 'Fail') {
  await continueToBank(page);
  const bank = page.locator('iframe[title=Bank]');
  // Until the page has painted a new frame from another site, Chromium gives the mouse's clicks there to the page.
  await bank.contentFrame().getByRole('button', { name }).dispatchEvent('click');
  await expect(bank).toHaveCount(0);
}

test('pays in Arabic, having told Stripe what is to be paid', async ({ page, order, network }, testInfo) => {
  const payment = await order({ locale: 'ar' });
  await page.goto(payment.url);
  await expect(payButton(page)).toBeEnabled();
  await page.screenshot({ path: testInfo.outputPath('form.png') });
  expect(await page.evaluate('stripeWasGiven')).toMatchObject({
    key: expect.stringMatching(/^pk_test_/),
    locale: 'ar',
    elements: { amount: 24_950, currency: 'aed', captureMethod: 'automatic', allowedPaymentMethodTypes: ['card'] },
    element: { wallets: { applePay: 'auto', googlePay: 'auto' } },
  });
  expect(await page.content()).not.toContain('sk_test_');

  await pay(page, CARDS.good);
  await expect.poll(async () => (await payment.current()).status).toBe('succeeded');
  await expect(page.locator('main')).toHaveAttribute('data-screen', 'result');
  await payment.expectCharges(1);
  expect(JSON.stringify(network.requests)).not.toContain(CARDS.good);
});

test('a mistyped card, and then a declined one, can be put right', async ({ page, order, standIn }) => {
  const payment = await order();
  await page.goto(payment.url);
  await pay(page, '4242');
  await expect(page.getByRole('link', { name: 'Your card number is incomplete.' })).toBeVisible();

  await pay(page, CARDS.noFunds);
  await expectHeadline(page, NOT_PAID);
  await expect(page.getByText('There is not enough money on this card.')).toBeVisible();
  await pay(page, CARDS.good);
  await expectHeadline(page, PAID);
  expect(standIn.intentsOf(payment.reference).map(({ status }) => status)).toEqual(['canceled', 'succeeded']);
  await payment.expectCharges(1);
});

test('3-D Secure can be failed, and passed after a reload', async ({ page, order }) => {
  const payment = await order();
  await page.goto(payment.url);
  await pay(page, CARDS.secure);
  await answerBank(page, 'Fail');
  await expect(page.getByText('Your bank could not confirm that it was you.')).toBeVisible();

  await pay(page, CARDS.secure);
  await continueToBank(page);
  await expect(page.locator('iframe[title=Bank]')).toBeVisible();
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain('_secret_');
  await page.reload();
  await expectHeadline(page, ASKS_BANK);
  await answerBank(page, 'Complete');
  await expectHeadline(page, PAID);
  await payment.expectCharges(1);
});

test('a payment made with a source has its 3-D Secure once the script loads', async ({ page, order }) => {
  const payment = await order({ source: 'pm_card_authenticationRequired' });
  await page.route(SCRIPT_URL, (route) => route.abort());
  await page.goto(payment.url);
  await continueToBank(page);
  await expect(page.getByText('We can’t do that right now')).toBeVisible();
  await page.unroute(SCRIPT_URL);
  await answerBank(page, 'Complete');
  await expectHeadline(page, PAID);
  await payment.expectCharges(1);
});

test('replies dropped on both hops are "verifying", and then one charge', async ({
  page,
  order,
  network,
  toStripe,
  standIn,
}) => {
  const payment = await order();
  const confirm = toStripe.cutReply(standIn.calls.charge);
  const lookups = toStripe.cutRequest({ method: 'GET', count: Number.POSITIVE_INFINITY });
  network.cutReply(ATTEMPT);
  await page.goto(payment.url);
  await pay(page, CARDS.good);
  await confirm.answered;
  await expectHeadline(page, VERIFYING);
  lookups.release();
  await expectHeadline(page, PAID);
  await payment.expectCharges(1);
});

test('if the script cannot load, the page says so and nobody can pay', async ({ page, order, standIn }) => {
  const payment = await order();
  await page.route(SCRIPT_URL, (route) => route.abort());
  await page.goto(payment.url);
  await expect(page.getByRole('alert').filter({ hasText: UNAVAILABLE })).toBeVisible();
  await expect(payButton(page)).toBeDisabled();
  await page.locator('#email').press('Enter');
  expect([(await payment.current()).attempts, standIn.intentsOf(payment.reference)]).toEqual([[], []]);

  await page.unroute(SCRIPT_URL);
  await page.reload();
  await pay(page, CARDS.good);
  await expectHeadline(page, PAID);
  await payment.expectCharges(1);
});
