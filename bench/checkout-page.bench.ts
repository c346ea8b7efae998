import type { Browser } from '@playwright/test';
import { expect, payButton, test } from '@/e2e/browser/checkout/fixtures';
import { LOCALES } from '@/lib/domain/locale';
import { reportTimes } from './support/report';

const VISITS = 5;
const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true };
/** Chrome's own "Slow 4G": 1.6 Mbit/s down, and a 150 ms round trip that it charges 3.75 times to every request. */
const SLOW_4G = { offline: false, latency: 562.5, downloadThroughput: 180_000, uploadThroughput: 84_375 };
const ITEMS = [
  { name: 'Khawlani coffee, 250 g', quantity: 2, unit_amount: 8_500 },
  { name: 'Sukkari dates, 1 kg', unit_amount: 7_950 },
];

/** Runs in the page, once its fonts have arrived and been painted. */
async function readFigures() {
  await document.fonts.ready;
  await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  const buffered = (type: string) => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type, buffered: true });
    return observer.takeRecords();
  };
  const scripts = (performance.getEntriesByType('resource') as PerformanceResourceTiming[]).filter(({ name }) =>
    new URL(name).pathname.endsWith('.js'),
  );
  return {
    scriptBytes: scripts.reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0),
    largestPaintMs: buffered('largest-contentful-paint').at(-1)?.startTime ?? Number.NaN,
    shift: buffered('layout-shift').reduce((sum, entry) => sum + Reflect.get(entry, 'value'), 0),
  };
}

/** A first visit, with nothing cached. */
async function visit(browser: Browser, url: string) {
  const page = await browser.newPage(PHONE);
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Network.enable');
  await devTools.send('Network.emulateNetworkConditions', SLOW_4G);
  await page.goto(url);
  await expect(payButton(page)).toBeEnabled();
  const figures = await page.evaluate(readFigures);
  await page.close();
  return figures;
}

for (const locale of LOCALES) {
  test(`The payment page on slow 4G, in ${locale}`, async ({ browser, order }) => {
    const visits = [];
    for (let round = 0; round < VISITS; round++) {
      const payment = await order({ locale, items: ITEMS, cancel_url: 'https://shop.example/cart' });
      visits.push(await visit(browser, payment.checkout_url));
    }
    const most = (figure: 'scriptBytes' | 'shift') => Math.max(...visits.map((figures) => figures[figure]));
    console.log(`Compressed JavaScript, ${locale}: ${(most('scriptBytes') / 1000).toFixed(1)} kB`);
    reportTimes(
      `Largest paint, ${locale}`,
      visits.map(({ largestPaintMs }) => largestPaintMs),
    );
    console.log(`Layout shift, ${locale}: worst ${most('shift').toFixed(4)}`);
  });
}
