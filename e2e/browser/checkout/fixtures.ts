import type { BrowserContext, Page } from '@playwright/test';
import { test as base, expect } from '@/e2e/browser/fixtures';
import type { FaultProxy } from '@/e2e/support/fault-proxy';
import type { Stack } from '@/e2e/support/stack';
import type { PaymentResource } from '@/lib/contract/resources';
import { createRecorder, type Recorder } from './recorder';

export const CARDS = {
  good: '4242424242424242',
  declined: '4000000000000002',
  noFunds: '4000000000009995',
  secure: '4000000000003220',
  replyLost: '4000000000000119',
};

export const ATTEMPT = { method: 'POST', path: '/attempts' };
export const POLLS = { method: 'GET', path: /^\/api\/checkout\//, count: Number.POSITIVE_INFINITY };
export const EVERY_ATTEMPT = { ...ATTEMPT, count: Number.POSITIVE_INFINITY };

export const VERIFYING = 'We’re verifying your payment';
export const PAID = 'Payment received';
export const NOT_PAID = 'The payment did not go through';
export const ASKS_BANK = 'Confirm this payment with your bank';

export interface Order extends PaymentResource {
  /** The payment page, behind the fault proxy. */
  url: string;
  current(): Promise<PaymentResource>;
  /** Counts the money at the provider, and checks that Marra's status agrees and that no page ever lied. */
  expectCharges(count: 0 | 1): Promise<void>;
}

/** In place of the demo merchant and the sandbox. */
interface OtherMerchant {
  apiKey: string;
  moved: Stack['movements'];
}

interface Fixtures {
  recorder: Recorder;
  order(body?: Record<string, unknown>, merchant?: OtherMerchant): Promise<Order>;
}

export const test = base.extend<Fixtures>({
  recorder: async ({ context }, use) => {
    const recorder = createRecorder();
    await recorder.watch(context);
    await use(recorder);
    expect(recorder.blocked()).toEqual([]);
  },
  order: async ({ stack, network, recorder }, use, testInfo) => {
    const checks: (() => Promise<void>)[] = [];
    await use(async (more, merchant) => {
      const headers = merchant && { authorization: `Bearer ${merchant.apiKey}` };
      const body = { amount: 24_950, currency: 'SAR', ...more };
      const payment = headers
        ? (await stack.api('POST', '/api/v1/payments', { headers, body, key: crypto.randomUUID() })).body
        : await stack.createPayment(body);
      const { id, reference, amount, currency } = payment;
      const current = async () => (await stack.api('GET', `/api/v1/payments/${id}`, { headers })).body;
      // A slow provider's answer comes after the reply.
      if (payment.status === 'processing')
        await expect.poll(async () => (await current()).status).not.toBe('processing');
      const moved = () => (merchant?.moved ?? stack.movements)(reference);
      checks.push(async () => {
        expect(recorder.lies(await current())).toEqual([]);
        expect((await moved()).filter(({ kind }) => kind === 'charge').length).toBeLessThanOrEqual(1);
      });
      return {
        ...payment,
        url: network.url + new URL(payment.checkout_url).pathname,
        current,
        async expectCharges(count) {
          const now = await current();
          expect(await moved()).toMatchObject(count ? [{ kind: 'charge', reference, amount, currency }] : []);
          expect(now.status).toMatch(count ? /^succeeded$/ : /^(open|authorized|failed|canceled|expired)$/);
          expect(recorder.lies(now)).toEqual([]);
        },
      };
    });
    // A test that stopped early never counted the money, and its second try must not hide a lie or a double charge.
    if (testInfo.status !== 'passed') for (const check of checks) await check();
  },
});

export const payButton = (page: Page) => page.locator('button[type=submit]');

export const expectHeadline = (page: Page, text: string) =>
  expect(page.getByRole('heading', { level: 1 })).toHaveText(text);

export async function fillCard(page: Page, number = CARDS.good) {
  await page.locator('#card-number').fill(number);
  await page.locator('#card-expiry').fill(`12/${new Date().getFullYear() + 2}`);
  await page.locator('#card-cvc').fill('739');
  await page.locator('#card-name').fill('Test Card');
}

export async function pay(page: Page, number = CARDS.good) {
  await fillCard(page, number);
  await payButton(page).click();
}

/** As a browser does when cookies and site data are blocked. */
export function blockStorage(context: BrowserContext) {
  return context.addInitScript(() => {
    for (const name of ['localStorage', 'sessionStorage']) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException('Access is denied for this document', 'SecurityError');
        },
      });
    }
  });
}

/** The idempotency keys of the attempts that reached the proxy. */
export function keysSent(network: FaultProxy) {
  return network.requests
    .filter(({ path }) => path.endsWith('/attempts'))
    .map(({ headers }) => headers['idempotency-key']);
}

export { expect };
