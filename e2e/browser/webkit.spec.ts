import { By } from 'selenium-webdriver';
import { ensureWebKit, startWebKit } from '@/e2e/support/webkit';
import { LOCALES } from '@/lib/domain/locale';
import { checkoutMessages } from '@/lib/i18n/messages/checkout';
import { CARDS, test as checkout, EVERY_ATTEMPT, expect, keysSent, POLLS } from './checkout/fixtures';
import { createRecorder } from './checkout/recorder';
import { SLOW } from './tags';
import { WebKitTab } from './webkit/tab';

const INSTALL_TIMEOUT_MS = 600_000;
const APPROVE = By.css('button[name=decision][value=approve]');

const test = checkout.extend<{ tab: WebKitTab }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
  recorder: async ({}, use) => {
    const recorder = createRecorder();
    await use(recorder);
    expect(recorder.blocked()).toEqual([]);
  },
  tab: async ({ recorder }, use, testInfo) => {
    const { driver, stop } = await startWebKit();
    await use(new WebKitTab(driver, recorder));
    if (testInfo.status !== 'passed') {
      const body = Buffer.from(await driver.takeScreenshot(), 'base64');
      await testInfo.attach('screenshot', { body, contentType: 'image/png' });
    }
    await stop();
  },
});

test.beforeAll(() => {
  test.setTimeout(INSTALL_TIMEOUT_MS);
  ensureWebKit();
});

test.describe('in WebKit', SLOW, () => {
  for (const locale of LOCALES) {
    test(`a card pays after another was declined, in ${locale}`, async ({ tab, order }) => {
      const { status } = checkoutMessages(locale);
      const payment = await order({ locale });
      await tab.driver.get(payment.url);
      await tab.pay(CARDS.declined);
      await tab.expectShown({ headline: status.declined.headline });
      await payment.expectCharges(0);
      await tab.pay(CARDS.good);
      await tab.expectShown({ headline: status.succeeded.headline });
      await payment.expectCharges(1);
    });
  }

  const locale = 'ar';
  const { status, bank } = checkoutMessages(locale);
  const verifying = { headline: status.verifying.headline, canPay: false };
  const paid = { headline: status.succeeded.headline, canPay: false };

  test('a lost reply is verifying, and then paid', async ({ tab, order, network }) => {
    const payment = await order({ locale });
    network.cutRequest(POLLS);
    const cut = network.cutReply(EVERY_ATTEMPT);
    await tab.driver.get(payment.url);
    await tab.pay(CARDS.good);
    await cut.answered;
    await tab.expectShown(verifying);
    await expect.poll(async () => (await payment.current()).status).toBe('succeeded');

    cut.release();
    await tab.expectShown(paid);
    expect(new Set(keysSent(network)).size).toBe(1);
    await payment.expectCharges(1);
  });

  test('a reload mid-payment is verifying, and resends under the same key', async ({ tab, order, network }) => {
    const payment = await order({ locale });
    const cut = network.cutRequest(EVERY_ATTEMPT);
    await tab.driver.get(payment.url);
    await tab.pay(CARDS.good);
    await cut.reached;
    await tab.driver.navigate().refresh();
    await tab.expectShown(verifying);

    cut.release();
    await tab.expectShown(paid);
    expect(new Set(keysSent(network)).size).toBe(1);
    await payment.expectCharges(1);
  });

  test('Back from the bank still offers it, and Back after 3-D Secure leads to the receipt', async ({ tab, order }) => {
    const payment = await order({ locale });
    // The bank returns to PUBLIC_URL, so the page is opened there and not behind the proxy.
    await tab.driver.get(payment.checkout_url);
    await tab.pay(CARDS.secure);
    await tab.press(bank.continue);
    await tab.find(APPROVE);
    await tab.driver.navigate().back();
    await tab.expectShown({ headline: status.requires_action.headline, isFromCache: true });

    await tab.press(bank.continue);
    await tab.click(APPROVE);
    await tab.expectShown({ ...paid, isFromCache: false });
    await tab.driver.navigate().back();
    await tab.find(APPROVE);
    await tab.driver.navigate().back();
    await tab.expectShown({ ...paid, isFromCache: true });
    await payment.expectCharges(1);
  });

  test('Back to a payment that was left in doubt carries it on', async ({ tab, order, network, stack }) => {
    const payment = await order({ locale });
    const cut = network.cutRequest(EVERY_ATTEMPT);
    await tab.driver.get(payment.url);
    await tab.pay(CARDS.good);
    await tab.expectShown(verifying);
    await tab.driver.get(`${stack.url}/shop`);
    await tab.driver.navigate().back();
    await tab.expectShown({ ...verifying, isFromCache: true });

    cut.release();
    await tab.expectShown({ ...paid, isFromCache: true });
    expect(new Set(keysSent(network)).size).toBe(1);
    await payment.expectCharges(1);
  });

  test('Back to a form that another device has since paid never offers Pay', async ({ tab, order, network, stack }) => {
    const payment = await order({ locale });
    await tab.driver.get(payment.url);
    await tab.expectShown({ canPay: true });
    await tab.driver.get(`${stack.url}/shop`);
    const attempts = `${new URL(payment.url).pathname.replace('/pay/', '/api/checkout/')}/attempts`;
    await stack.api('POST', attempts, { body: { attempt: 1, source: 'tok_ok' }, key: crypto.randomUUID() });
    await expect.poll(async () => (await payment.current()).status).toBe('succeeded');

    network.cutEverything(true);
    await tab.driver.navigate().back();
    await tab.expectShown({ headline: status.open.headline, canPay: false, isFromCache: true });
    network.cutEverything(false);
    await tab.expectShown({ ...paid, isFromCache: true });
    await payment.expectCharges(1);
  });
});
