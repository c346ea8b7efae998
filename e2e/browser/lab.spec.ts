import type { Page } from '@playwright/test';
import type { LabFault } from '@/app/shop/lab/faults';
import type { FaultProxy } from '@/e2e/support/fault-proxy';
import type { Stack } from '@/e2e/support/stack';
import { LOCALES, type Locale } from '@/lib/domain/locale';
import { checkoutMessages } from '@/lib/i18n/messages/checkout';
import { shopTranslator } from '@/lib/i18n/messages/shop';
import { expectAccessible, panel } from './console/helpers';
import { test as base, expect } from './fixtures';
import { slowInEnglish } from './tags';

/** A worker's fixture gives this file a stack of its own: other tests count on getting no webhooks from the provider. */
const test = base.extend<object, { webhooks: FaultProxy }>({
  webhooks: [async ({ stack }, use) => use(await stack.receiveWebhooks()), { scope: 'worker', auto: true }],
});

async function startRun(page: Page, stack: Stack, fault: LabFault, locale: Locale) {
  const t = shopTranslator(locale);
  await page.goto('/shop/lab');
  await page.getByRole('button', { name: t(`lab.fault.${fault}.name`) }).click();
  await expect(page.getByText(t('lab.set'))).toBeVisible();
  const { id, reference, checkout_url } = (await stack.api('GET', '/api/v1/payments?limit=1')).body.data[0];
  const screen = panel(page, t('lab.screen'));
  const events = async (type: string) =>
    (await stack.api('GET', `/api/v1/payments/${id}/timeline`)).body.data.filter((event) => event.type === type);
  return {
    reference,
    checkoutUrl: checkout_url,
    events,
    async pay() {
      await screen.locator('button[type=submit]').click();
      await expect(page.getByText(t(`lab.fault.${fault}.struck`))).toBeVisible();
    },
    end: () => page.getByRole('button', { name: t('lab.repair') }).click(),
    /** What the customer is told, and the count both at the provider and on the page. */
    async expectStanding(status: 'verifying' | 'succeeded', charges: number) {
      await expect(screen.getByRole('heading', { level: 1 })).toHaveText(
        checkoutMessages(locale).status[status].headline,
      );
      await expect(panel(page, t('lab.provider.title')).locator('strong')).toHaveText(String(charges));
      expect(await stack.movements(reference)).toHaveLength(charges);
    },
  };
}

for (const locale of LOCALES) {
  test.describe(`in ${locale}`, () => {
    test.use({ locale });

    test(
      'a lost request charges nothing until the line is back, and then once',
      slowInEnglish(locale),
      async ({ page, stack }) => {
        const run = await startRun(page, stack, 'request_lost', locale);
        const broken = page.waitForEvent('requestfailed', (request) => request.method() === 'POST');
        await run.pay();
        expect((await broken).url()).toMatch(/\/cut$/);
        await run.expectStanding('verifying', 0);
        expect(await run.events('operation.started')).toEqual([]);
        await run.end();
        await run.expectStanding('succeeded', 1);
      },
    );

    test(
      'lost replies leave one charge, however often the request arrives',
      slowInEnglish(locale),
      async ({ page, stack }) => {
        const run = await startRun(page, stack, 'reply_lost', locale);
        await run.pay();
        await expect.poll(() => run.events('request.replayed')).not.toEqual([]);
        await run.expectStanding('verifying', 1);
        await run.end();
        await run.expectStanding('succeeded', 1);
      },
    );

    test('each stage is accessible, and the lab can press Pay', async ({ page, stack }) => {
      test.slow();
      await page.goto('/shop/lab?problem=unreachable');
      await expectAccessible(page);
      const run = await startRun(page, stack, 'provider_timeout', locale);
      await expect(page.locator('form:has(#card-number) [type=submit]')).toBeEnabled();
      await expectAccessible(page);
      await page.getByRole('button', { name: shopTranslator(locale)('lab.pay') }).click();
      await run.expectStanding('verifying', 1);
      await expectAccessible(page);
      await run.end();
      await run.expectStanding('succeeded', 1);
      await expectAccessible(page);
    });

    for (const [fault, charged, code] of [
      ['provider_timeout', 1, '504'],
      ['provider_down', 0, '503'],
    ] as const) {
      test(
        `${fault} is verified to one charge, and strikes nobody else`,
        slowInEnglish(locale),
        async ({ page, stack }) => {
          const run = await startRun(page, stack, fault, locale);
          await run.pay();
          await run.expectStanding('verifying', charged);
          await expect(panel(page, shopTranslator(locale)('lab.timeline'))).toContainText(code);
          const other = await stack.createPayment({ amount: 1000, currency: 'SAR', source: 'tok_ok' });
          await expect.poll(() => stack.movements(other.reference)).toHaveLength(1);
          await run.end();
          await run.expectStanding('succeeded', 1);
        },
      );
    }

    for (const [fault, delivered, noted] of [
      ['webhook_lost', 0, 0],
      ['webhook_doubled', 2, 1],
    ] as const) {
      test(`${fault} is paid once`, slowInEnglish(locale), async ({ page, stack, webhooks }) => {
        const run = await startRun(page, stack, fault, locale);
        await run.pay();
        await run.expectStanding('succeeded', 1);
        await expect
          .poll(() => webhooks.requests.filter(({ body }) => body.includes(run.reference)))
          .toHaveLength(delivered);
        await expect.poll(() => run.events('webhook.received')).toHaveLength(noted);
      });
    }
  });
}

test('the lab opens no other payment, and a payment page has none of its code', async ({ page, request, stack }) => {
  const { checkout_url } = await stack.createPayment({ amount: 1000, currency: 'SAR' });
  const inLab = checkout_url.replace('/pay/', '/shop/lab/');
  const replies = await Promise.all([
    request.get(inLab),
    request.get(`${inLab}/observation`),
    request.post(`${inLab}/cut`),
    request.delete(`${inLab}/fault`),
  ]);
  expect(replies.map((reply) => reply.status())).toEqual([404, 404, 404, 404]);

  const run = await startRun(page, stack, 'reply_lost', 'en');
  const hasLabCode = async () => {
    const urls = await page.locator('script[src]').evaluateAll((scripts) => scripts.map((script) => script.src));
    const sources = await Promise.all(urls.map(async (url) => (await request.get(url)).text()));
    return sources.some((source) => source.includes('/shop/lab'));
  };
  expect(await hasLabCode()).toBe(true);
  await page.goto(run.checkoutUrl);
  expect(await hasLabCode()).toBe(false);
});

test('the shop’s routes refuse a body that is too large', async ({ request }) => {
  for (const path of ['/shop/checkout', '/shop/webhook', '/shop/lab/start']) {
    expect((await request.post(path, { data: 'x'.repeat(300_000) })).status(), path).toBe(413);
  }
});
