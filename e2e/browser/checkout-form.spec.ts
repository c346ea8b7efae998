import { groupReference } from '@/lib/domain/reference';
import {
  CARDS,
  expect,
  expectHeadline,
  fillCard,
  keysSent,
  NOT_PAID,
  PAID,
  pay,
  payButton,
  test,
} from './checkout/fixtures';
import { arabicDigits } from './text';

test('a decline says why and keeps the card, and a new attempt has a new key', async ({ page, order, network }) => {
  const returnUrl = 'https://shop.example/done?order=1&a=%20b';
  const payment = await order({ return_url: returnUrl });
  await page.goto(payment.url);
  await expect(page.getByText(groupReference(payment.reference))).toBeVisible();
  await pay(page, CARDS.noFunds);
  await expectHeadline(page, NOT_PAID);
  await expect(page.getByRole('status')).toContainText(
    'There is not enough money on this card. You were not charged. Use another card',
  );
  await expect(page.getByRole('heading', { level: 1 })).toBeFocused();
  await expect(page.getByLabel('Name on card')).toHaveValue('Test Card');
  await payment.expectCharges(0);

  await page.getByLabel('Card number').fill(CARDS.good);
  await payButton(page).click();
  await expectHeadline(page, PAID);
  await expect(page.getByRole('link', { name: /^Return to/ })).toHaveAttribute('href', returnUrl);
  expect(new Set(keysSent(network)).size).toBe(2);
  await payment.expectCharges(1);
});

test('Arabic-Indic digits work in every box, and dinars have three decimals', async ({ page, order }) => {
  const payment = await order({ amount: 18_600, currency: 'KWD' });
  await page.goto(`${payment.url}?lang=ar`);
  await expect(payButton(page)).toBeEnabled();
  await expect(payButton(page)).toContainText('18.600');
  await page.getByLabel('رقم البطاقة').pressSequentially(arabicDigits(CARDS.good));
  await page.getByLabel('تاريخ الانتهاء').pressSequentially(arabicDigits(`4${(new Date().getFullYear() + 2) % 100}`));
  await page.getByLabel('رمز الأمان').pressSequentially('۷۳۹');
  await page.getByLabel('الاسم على البطاقة').fill('بطاقة تجريبية');
  await page.getByLabel('البريد الإلكتروني').fill('buyer٤٢@example.com');
  await expect(page.getByLabel('رقم البطاقة')).toHaveValue('4242 4242 4242 4242');
  await payButton(page).click();
  await expectHeadline(page, 'تم الدفع بنجاح');
  expect(await payment.current()).toMatchObject({ locale: 'ar', customer: { email: 'buyer42@example.com' } });
  await payment.expectCharges(1);
});

test('correcting a digit in the middle of a box leaves the caret there', async ({ page, order }) => {
  await page.goto((await order()).url);
  await expect(payButton(page)).toBeEnabled();
  const number = page.getByLabel('Card number');
  await number.fill('4242424242424242');
  await number.evaluate((input: HTMLInputElement) => input.setSelectionRange(7, 7));
  await page.keyboard.press('Backspace');
  await page.keyboard.type('9');
  await expect(number).toHaveValue('4242 4942 4242 4242');

  const expiry = page.getByLabel('Expiry date');
  await expiry.fill('1230');
  await expiry.evaluate((input: HTMLInputElement) => input.setSelectionRange(2, 2));
  await page.keyboard.press('Backspace');
  await page.keyboard.type('1');
  await expect(expiry).toHaveValue('11 / 30');
});

test('mistakes are listed, linked and cleared, and a card number is refused as a name or email', async ({
  page,
  order,
  network,
}) => {
  const payment = await order();
  await page.goto(payment.url);
  await fillCard(page, '4242424242424241');
  await page.getByLabel('Name on card').fill('4242 4242 4242 4242');
  await page.getByLabel('Email').fill(`${arabicDigits(CARDS.good)}@example.com`);
  await payButton(page).click();

  const summary = page.getByRole('group', { name: 'Check these details' });
  await expect(summary).toBeFocused();
  await expect(summary.getByRole('link')).toHaveText([/mistyped digit/, /name here, not a card/, /email address here/]);
  await expect(page).toHaveTitle(/^Error: /);
  await summary.getByRole('link').first().click();
  await expect(page.getByLabel('Card number')).toBeFocused();
  await page.getByLabel('Card number').fill(CARDS.good);
  await expect(summary.getByRole('link')).toHaveCount(2);
  expect(keysSent(network)).toEqual([]);
  await payment.expectCharges(0);
});

test('the language is the link’s, else the payment’s, else the browser’s', async ({ browser, order }) => {
  const page = await browser.newPage({ locale: 'ar-KW' });
  const html = page.locator('html');
  await page.goto((await order()).url);
  await expect(html).toHaveAttribute('dir', 'rtl');

  const payment = await order({ locale: 'en' });
  await page.goto(payment.url);
  await expect(html).toHaveAttribute('lang', 'en');
  await page.getByRole('link', { name: 'العربية' }).click();
  await expect(html).toHaveAttribute('lang', 'ar');
  await expect(page.getByText(groupReference(payment.reference))).toBeVisible();
  await page.close();
});

test('markup in an order stays text', async ({ page, order }) => {
  const description = '</script><img src=x onerror=alert(1)>';
  const name = '<b>{bold}</b> & <amount>';
  await page.goto((await order({ description, items: [{ name, quantity: 2, unit_amount: 12_475 }] })).url);
  await expect(payButton(page)).toBeEnabled();
  await expect(page.getByText(description)).toBeVisible();
  await expect(page.getByText(name)).toBeVisible();
  await expect(page.locator('main img, main b')).toHaveCount(0);
});

test('without scripts the page says so, and still shows the reference', async ({ browser, order }) => {
  const payment = await order();
  const page = await browser.newPage({ javaScriptEnabled: false });
  await page.goto(payment.url);
  await expect(page.locator('noscript')).toBeVisible();
  await expect(page.getByText(groupReference(payment.reference))).toBeVisible();
  await expect(payButton(page)).toBeDisabled();
  await page.close();
});
