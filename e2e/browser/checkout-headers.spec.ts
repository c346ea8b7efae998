import { query } from '@/e2e/support/postgres';
import { expect, payButton, test } from './checkout/fixtures';

const MAX_SCRIPT_BYTES = 170_000;
const MONEY_CLAIMS = /charged|paid|no money|failed|declined|خُصم|يُخصم/i;

test('every page is unframed, uncached and under a policy with a nonce of its own', async ({
  request,
  order,
  stack,
}) => {
  const payment = await order();
  const direct = await order({ source: 'tok_ok' });
  const pages: [url: string, referrerPolicy: string][] = [
    [payment.checkout_url, 'no-referrer'],
    [payment.checkout_url, 'no-referrer'],
    [direct.checkout_url, 'no-referrer'],
    [`/return/${direct.attempts[0]?.id}`, 'no-referrer'],
    ['/nowhere', 'no-referrer'],
    ['/console', 'same-origin'],
    ['/shop', 'same-origin'],
  ];
  const nonces = new Set();
  for (const [url, referrerPolicy] of pages) {
    const response = await request.get(url);
    const headers = response.headers();
    const policy = headers['content-security-policy'] ?? '';
    expect(headers, url).toMatchObject({
      'x-frame-options': 'DENY',
      'x-content-type-options': 'nosniff',
      'referrer-policy': referrerPolicy,
      'cache-control': expect.stringContaining('no-store'),
    });
    expect(policy).toMatch(/^default-src 'none';.*frame-ancestors 'none'/);
    expect(policy).not.toContain('unsafe');
    expect(policy.includes(stack.sandboxUrl), url).toBe(url === payment.checkout_url);
    const nonce = policy.match(/'nonce-(\w+)'/)?.[1];
    for (const [tag] of (await response.text()).matchAll(/<script[^>]*>/g)) expect(tag).toContain(`nonce="${nonce}"`);
    nonces.add(nonce);
  }
  expect(nonces.size).toBe(pages.length);
});

test('an unknown link is a 404 in both languages that claims nothing about money', async ({ page, recorder }) => {
  for (const path of ['/pay/unknown', '/return/unknown', '/nowhere']) {
    expect((await page.goto(path))?.status()).toBe(404);
    await expect(page.getByRole('heading')).toHaveText([
      'There is nothing at this address',
      'لا توجد صفحة بهذا العنوان',
    ]);
    expect(await page.locator('body').innerText()).not.toMatch(MONEY_CLAIMS);
  }
  expect(recorder.blocked()).toEqual([]);
});

test('a page that the server cannot render claims nothing about money, and reloads to the truth', async ({
  page,
  order,
  stack,
}) => {
  const payment = await order({ source: 'tok_ok' });
  await query(stack.databaseUrl, 'ALTER TABLE merchants RENAME TO merchants_away');
  try {
    expect((await page.goto(payment.url))?.status()).toBe(500);
    await expect(page.getByText('don’t pay again')).toBeVisible();
    expect(await page.locator('body').innerText()).not.toMatch(MONEY_CLAIMS);
  } finally {
    await query(stack.databaseUrl, 'ALTER TABLE merchants_away RENAME TO merchants');
  }
  await page.getByRole('button', { name: 'Reload' }).click();
  await expect(page.getByRole('heading', { name: 'Payment received' })).toBeVisible();
  await payment.expectCharges(1);
});

test('the form is light, and nothing moves when its scripts arrive', async ({ page, order, network }) => {
  const payment = await order({ locale: 'ar' });
  const scripts = network.holdRequest({ path: /\.js(\?|$)/, count: Number.POSITIVE_INFINITY });
  // Any sooner, the button may be measured before its stylesheet has arrived.
  await page.goto(payment.url, { waitUntil: 'domcontentloaded' });
  await expect(payButton(page)).toBeDisabled();
  await page.evaluate(() => Promise.all([...document.fonts].map((font) => font.load().catch(() => font))));
  const before = await payButton(page).boundingBox();
  scripts.release();
  await expect(payButton(page)).toBeEnabled();
  expect(await payButton(page).boundingBox()).toEqual(before);

  const sizes = await page.evaluate(() =>
    (performance.getEntriesByType('resource') as PerformanceResourceTiming[])
      .filter(({ name }) => new URL(name).pathname.endsWith('.js'))
      .map(({ encodedBodySize }) => encodedBodySize),
  );
  expect(Math.min(...sizes)).toBeGreaterThan(0);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(MAX_SCRIPT_BYTES);
});
