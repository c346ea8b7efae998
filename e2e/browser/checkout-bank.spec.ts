import type { Page } from '@playwright/test';
import { decideChallenge } from '@/e2e/support/sandbox-control';
import { groupReference } from '@/lib/domain/reference';
import {
  ASKS_BANK,
  CARDS,
  expect,
  expectHeadline,
  NOT_PAID,
  PAID,
  pay,
  payButton,
  test,
  VERIFYING,
} from './checkout/fixtures';

// The bank returns to PUBLIC_URL, so these tests open the page there and not behind the proxy.

const RETURN_URL = 'https://shop.example/orders/17?from=marra#receipt';
const decision = (page: Page, value: 'approve' | 'fail') => page.locator(`button[name=decision][value=${value}]`);

async function goToBank(page: Page) {
  await page.getByRole('button', { name: 'Continue with your bank' }).click();
  await expect(decision(page, 'approve')).toBeVisible();
}

test('Back after 3-D Secure leads to the receipt, never to the form', async ({ page, order }) => {
  const payment = await order();
  await page.goto(payment.checkout_url);
  await pay(page, CARDS.secure);
  await goToBank(page);
  await decision(page, 'approve').click();
  await page.waitForURL(`${payment.checkout_url}*`);
  await expectHeadline(page, PAID);

  await page.goBack();
  await expect(decision(page, 'approve')).toBeVisible();
  await page.goBack();
  await expectHeadline(page, PAID);
  await page.goForward();
  await decision(page, 'approve').click();
  await expectHeadline(page, PAID);
  await payment.expectCharges(1);
});

test('Back from the bank, and a reload, still offer the bank or another card', async ({ page, order }) => {
  const payment = await order();
  await page.goto(payment.checkout_url);
  await pay(page, CARDS.secure);
  await goToBank(page);
  const bankUrl = page.url();
  await page.goBack();
  await expectHeadline(page, ASKS_BANK);
  await page.reload();

  await page.getByRole('button', { name: 'Use another card' }).click();
  await expectHeadline(page, NOT_PAID);
  await decideChallenge(bankUrl, 'approve');
  await payment.expectCharges(0);
  await pay(page);
  await expectHeadline(page, PAID);
  await payment.expectCharges(1);
});

test('a failed check returns to the form, in the same language', async ({ page, order }) => {
  const payment = await order();
  await page.goto(`${payment.checkout_url}?lang=ar`);
  await pay(page, CARDS.secure);
  await page.getByRole('button', { name: 'المتابعة إلى البنك' }).click();
  await decision(page, 'fail').click();
  await expect(page.getByText('لم يتمكن البنك من التحقق من هويتك')).toBeVisible();
  await expect(payButton(page)).toBeEnabled();
  await payment.expectCharges(0);
});

test('a fresh browser that returns sees the reference, the status and the way back', async ({
  page,
  browser,
  order,
  recorder,
}) => {
  const payment = await order({ return_url: RETURN_URL, description: 'A private purchase' });
  await page.goto(payment.checkout_url);
  await pay(page, CARDS.secure);
  await goToBank(page);
  const bankUrl = page.url();
  await page.close();

  const fresh = await browser.newContext();
  await recorder.watch(fresh);
  const returned = await fresh.newPage();
  await returned.goto(bankUrl);
  await decision(returned, 'approve').click();
  await expectHeadline(returned, PAID);
  await expect(returned.getByText(groupReference(payment.reference))).toBeVisible();
  await expect(returned.getByRole('link', { name: 'Return to the shop' })).toHaveAttribute('href', RETURN_URL);
  const html = await returned.content();
  for (const secret of [payment.checkout_url.split('/').at(-1), 'A private purchase', '249.50']) {
    expect(html).not.toContain(secret);
  }
  await payment.expectCharges(1);
  await fresh.close();
});

test('arriving at the return address grants nothing, and that page follows the outcome', async ({
  page,
  order,
  request,
}) => {
  const payment = await order({ source: 'tok_3ds' });
  await expect.poll(async () => (await payment.current()).status).toBe('requires_action');
  await page.goto(`/return/${payment.attempts[0]?.id}?status=paid`);
  await expectHeadline(page, VERIFYING);

  const step = await request.post(`${payment.checkout_url.replace('/pay/', '/api/checkout/')}/attempts/1/action`);
  await decideChallenge((await step.json()).action.url, 'approve');
  await expectHeadline(page, PAID);
  await payment.expectCharges(1);
});

test('a payment made with a source offers the bank and never a card form', async ({ page, order }) => {
  const payment = await order({ source: 'tok_3ds' });
  await page.goto(payment.checkout_url);
  await expectHeadline(page, ASKS_BANK);
  await expect(page.getByRole('button', { name: 'Use another card' })).toHaveCount(0);
  await goToBank(page);
  await decision(page, 'fail').click();
  await page.waitForURL(`${payment.checkout_url}*`);
  await expectHeadline(page, NOT_PAID);
  await expect(page.locator('input')).toHaveCount(0);
  await payment.expectCharges(0);
});
