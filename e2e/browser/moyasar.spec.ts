import type { Page } from '@playwright/test';
import { CARDS } from '@/e2e/stand-ins/moyasar/cards';
import {
  ASKS_BANK,
  ATTEMPT,
  expectHeadline,
  fillCard,
  NOT_PAID,
  PAID,
  pay,
  payButton,
  VERIFYING,
} from './checkout/fixtures';
import { installApplePay, sheetOf } from './moyasar/apple-pay';
import { expect, test } from './moyasar/fixtures';
import { arabicDigits } from './text';

const EVERYTHING = { count: Number.POSITIVE_INFINITY };
const applePayButton = (page: Page) => page.getByRole('button', { name: 'Pay with Apple Pay' });

async function answerBank(page: Page, decision: 'Authenticate' | 'Refuse', label = 'Continue with your bank') {
  await page.getByRole('button', { name: label }).click();
  await page.getByRole('button', { name: decision }).click();
}

test('a mada card pays through 3-D Secure, and its number goes only to Moyasar', async ({ page, moyasar }) => {
  const order = await moyasar.order();
  const holdingCard: string[] = [];
  page.on('request', (request) => request.postData()?.includes(CARDS.mada) && holdingCard.push(request.url()));
  await page.goto(order.checkout_url);
  await pay(page, CARDS.mada);
  await expectHeadline(page, ASKS_BANK);
  const state = await page.request.get(order.checkout_url.replace('/pay/', '/api/checkout/'));
  expect((await page.content()) + (await state.text())).not.toContain(moyasar.standIn.paymentFor(order.reference).id);

  await answerBank(page, 'Authenticate');
  await expectHeadline(page, PAID);
  await order.expectCharges(1);
  expect(holdingCard).toEqual([`${moyasar.proxy.url}/v1/tokens`]);
  expect(JSON.stringify(moyasar.proxy.requests)).not.toContain(order.checkout_url.split('/').at(-1));
});

test('with replies dropped on both hops, the page verifies and one payment is made', async ({
  page,
  moyasar,
  network,
}) => {
  const order = await moyasar.order();
  network.cutReply(ATTEMPT);
  const created = moyasar.proxy.cutReply(moyasar.standIn.calls.charge);
  const reads = moyasar.proxy.holdReply({ method: 'GET', ...EVERYTHING });
  await page.goto(order.url);
  await pay(page, CARDS.visa);
  await created.answered;
  await expectHeadline(page, VERIFYING);
  reads.release();
  await expectHeadline(page, ASKS_BANK);

  // The bank returns to PUBLIC_URL, which is not behind the proxy.
  await page.goto(order.checkout_url);
  await answerBank(page, 'Authenticate');
  await expectHeadline(page, PAID);
  await order.expectCharges(1);
  expect(moyasar.standIn.gateway.all()).toHaveLength(1);
});

test('a stolen card is only declined, and another card can be chosen until the bank is visited', async ({
  page,
  moyasar,
}) => {
  const order = await moyasar.order();
  const anotherCard = page.getByRole('button', { name: 'Use another card' });
  await page.goto(order.checkout_url);
  await pay(page, CARDS.stolen);
  await answerBank(page, 'Authenticate');
  await expectHeadline(page, NOT_PAID);
  await expect(page.locator('body')).not.toContainText(/stolen/i);

  await pay(page, CARDS.mastercard);
  await anotherCard.click();
  await expectHeadline(page, NOT_PAID);
  await order.expectCharges(0);

  await pay(page, CARDS.visa);
  await page.getByRole('button', { name: 'Continue with your bank' }).click();
  await expect(page.getByRole('button', { name: 'Authenticate' })).toBeVisible();
  await page.goBack();
  await expectHeadline(page, ASKS_BANK);
  await expect(anotherCard).toHaveCount(0);
  await answerBank(page, 'Authenticate');
  await expectHeadline(page, PAID);
  await order.expectCharges(1);
});

test('in Arabic: the rule for names, Arabic digits, a decline, and dinars to three places', async ({
  page,
  moyasar,
}, info) => {
  const order = await moyasar.order({ amount: 18_600, currency: 'KWD', locale: 'ar' });
  await page.goto(`${order.checkout_url}?lang=ar`);
  await fillCard(page, arabicDigits(CARDS.noFunds));
  await page.locator('#card-name').fill('بطاقة تجريبية');
  await payButton(page).click();
  await expect(page.getByRole('link', { name: 'أدخل الاسم الأول واسم العائلة بحروف إنجليزية' })).toBeVisible();
  await page.screenshot({ path: info.outputPath('name-rule.png'), fullPage: true });
  expect(moyasar.proxy.requests).toEqual([]);

  await pay(page, arabicDigits(CARDS.noFunds));
  await answerBank(page, 'Authenticate', 'المتابعة إلى البنك');
  await expect(page.getByText(/رصيد/)).toBeVisible();
  await order.expectCharges(0);
  await pay(page, arabicDigits(CARDS.mada));
  await answerBank(page, 'Authenticate', 'المتابعة إلى البنك');
  await expect.poll(async () => (await order.current()).status).toBe('succeeded');
  await order.expectCharges(1);
});

test('a card that Moyasar will not take, or cannot be asked about, starts no attempt', async ({ page, moyasar }) => {
  const order = await moyasar.order();
  await page.goto(order.checkout_url);
  await pay(page, '6011111111111117');
  await expect(page.getByRole('link', { name: 'Check the card number, or use another card' })).toBeVisible();
  const cut = moyasar.proxy.cutRequest({ method: 'POST', path: '/tokens' });
  await pay(page, CARDS.visa);
  await cut.reached;
  await expect(payButton(page)).toBeEnabled();
  expect(moyasar.standIn.gateway.all()).toEqual([]);
  await payButton(page).click();
  await expectHeadline(page, ASKS_BANK);
});

test('Apple Pay needs both the account and the browser', async ({ page, moyasar }) => {
  for (const isBrowserAble of [false, true]) {
    if (isBrowserAble) await installApplePay(page);
    await page.goto((await moyasar.order({}, { applePay: !isBrowserAble })).checkout_url);
    await expect(payButton(page)).toBeEnabled();
    await expect(applePayButton(page)).toHaveCount(0);
  }
});

test('Apple Pay: the sheet shows a decline, and says done only when a dropped reply is made good', async ({
  page,
  moyasar,
}) => {
  const order = await moyasar.order({}, { applePay: true });
  const sheet = sheetOf(page);
  await installApplePay(page);
  await page.goto(order.checkout_url);
  await expect(payButton(page)).toBeEnabled();

  moyasar.proxy.cutRequest({ method: 'POST', path: '/applepay/initiate' });
  await applePayButton(page).click();
  await expect(page.getByText('Apple Pay could not start')).toBeVisible();
  await expect.poll(sheet.state).toBe('aborted');

  await applePayButton(page).click();
  await sheet.authorize(CARDS.declined);
  await expect.poll(sheet.state).toBe('failure');
  await expectHeadline(page, NOT_PAID);

  moyasar.proxy.cutReply(moyasar.standIn.calls.charge);
  const reads = moyasar.proxy.holdReply({ method: 'GET', ...EVERYTHING });
  await applePayButton(page).click();
  await sheet.authorize(CARDS.mada);
  await expectHeadline(page, VERIFYING);
  expect(await sheet.state()).toBe('authorized');
  reads.release();
  await expect.poll(sheet.state).toBe('success');
  await expectHeadline(page, PAID);
  expect(await sheet.total()).toEqual({ label: 'Shop', amount: '249.50' });
  await order.expectCharges(1);
});
