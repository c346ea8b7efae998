import { randomUUID } from 'node:crypto';
import { HOUR_MS } from '@/lib/domain/limits';
import { LOCALES } from '@/lib/domain/locale';
import { groupReference, referenceFrom } from '@/lib/domain/reference';
import { checkoutMessages } from '@/lib/i18n/messages/checkout';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { findingTranslator } from '@/lib/i18n/messages/finding';
import { answeredPayment } from './console/desk';
import { alertOf, expectAccessible, panel, search, signIn, submitSignIn } from './console/helpers';
import { ALL_BUT_PINGS, expect, test } from './fixtures';
import { slowInEnglish } from './tags';
import { arabicDigits } from './text';

const PAID = { amount: 18_600, currency: 'KWD', source: 'tok_ok' };
const pathOf = ({ id }: { id: string }) => `/console/payments/${id}`;
const mistype = (reference: string) => `${(Number(reference[0]) + 1) % 10}${reference.slice(1)}`;

test.afterEach(({ stack }) => stack.providerProxy.reset());

test('a reference opens its whole story, replays included, by keyboard alone', async ({ page, stack, context }) => {
  const request = { key: randomUUID(), body: { ...PAID, locale: 'ar' } };
  const { body: payment } = await stack.api('POST', '/api/v1/payments', request);
  await stack.api('POST', '/api/v1/payments', request);
  const timeline = async () => (await stack.api('GET', `/api/v1/payments/${payment.id}/timeline`)).body.data;
  await expect.poll(timeline).toContainEqual(expect.objectContaining({ type: 'request.replayed' }));
  await expect.poll(timeline).toContainEqual(expect.objectContaining({ ledger_id: expect.any(String) }));
  // Read before the page is, which need not show what is recorded after it.
  const events = await timeline();

  await page.clock.install();
  await signIn(page, stack.operator);
  await expect(page.getByRole('searchbox')).toBeFocused();
  await page.keyboard.insertText(`المرجع ${arabicDigits(groupReference(payment.reference))}`);
  await page.keyboard.press('Enter');

  await expect(panel(page, 'Did money move?')).toContainText(/Yes.*KWD\s18\.600.* was taken, once/);
  await expect(panel(page, 'What the customer sees now')).toContainText('تم الدفع بنجاح');
  await expect(panel(page, 'Read this to the customer').locator('[lang=ar]')).toContainText('خُصم مرة واحدة');
  await expect(panel(page, 'Timeline')).toContainText('The same request arrived again');
  await expect(panel(page, 'Timeline')).toContainText('Asia/Riyadh');
  for (const link of ['request_id', 'idempotency_key', 'operation_id', 'provider_id', 'ledger_id']) {
    const ids = events.map((event) => event[link]).filter(Boolean);
    expect(ids).not.toEqual([]);
    for (const id of ids) await expect(panel(page, 'Timeline')).toContainText(id);
  }

  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  // The notice takes itself away after two seconds.
  await page.clock.pauseAt(Date.now() + HOUR_MS);
  await panel(page, 'Ledger').getByRole('button', { name: 'Copy Ledger id' }).press('Enter');
  await expect(page.getByText('Copied')).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(events.find((e) => e.ledger_id).ledger_id);

  const source = await (await page.request.get(pathOf(payment))).text();
  expect(source).not.toContain(payment.checkout_url.split('/').at(-1));
  expect(await stack.movements(payment.reference)).toHaveLength(1);
});

test('markup from a merchant stays text', async ({ page, stack }) => {
  const markup = (place: string) => `"><img src=x>{${place}}<b>`;
  const places = ['order', 'description', 'item', 'name', 'value', 'key'];
  const body = {
    ...PAID,
    order_id: markup('order'),
    description: markup('description'),
    items: [{ name: markup('item'), unit_amount: PAID.amount }],
    metadata: { [markup('name')]: markup('value') },
  };
  await stack.api('POST', '/api/v1/payments', { key: `key${markup('key')}`, body });
  await signIn(page, stack.operator);
  await expect(panel(page, 'Latest payments')).toContainText(markup('order'));
  await search(page, markup('order'));
  for (const place of places) await expect(page.getByRole('main')).toContainText(markup(place));
  await expect(page.locator('img, b')).toHaveCount(0);
});

test('the language switch keeps the payment', async ({ page, stack }) => {
  const payment = await stack.createPayment(PAID);
  await signIn(page, stack.operator, pathOf(payment));
  await page.getByRole('button', { name: 'العربية' }).click();
  await expect(panel(page, 'هل خُصم المبلغ؟')).toContainText('نعم');
  await expect(page.locator('html')).toHaveAttribute('dir', 'rtl');
  await expect(page).toHaveURL(pathOf(payment));
});

for (const locale of LOCALES) {
  test.describe(`in ${locale}`, () => {
    test.use({ locale });
    const [t, finding] = [consoleTranslator(locale), findingTranslator(locale)];

    test('every screen is accessible, and none breaks its security policy', async ({ page, stack }) => {
      const errors: string[] = [];
      page.on('pageerror', (error) => errors.push(error.message));
      page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      const paid = await answeredPayment(stack, { ...PAID, currency: 'SAR', description: 'W'.repeat(200) });
      await stack.api('POST', `/api/v1/payments/${paid.id}/refunds`, { key: randomUUID(), body: { amount: 100 } });
      const others = [
        await stack.createPayment({ ...PAID, source: 'tok_3ds' }),
        await stack.createPayment({ ...PAID, capture: 'manual' }),
        await answeredPayment(stack, { ...PAID, source: 'tok_declined' }),
      ];

      await page.goto('/console');
      await expect(page.locator('html')).toHaveAttribute('lang', locale);
      await submitSignIn(page, { email: '', password: '' });
      await expect(alertOf(page)).toBeVisible();
      await expectAccessible(page);
      await signIn(page, stack.operator);
      await expectAccessible(page);
      await search(page, mistype(paid.reference));
      await expect(page.getByRole('status')).not.toBeEmpty();
      await expectAccessible(page);
      for (const payment of [paid, ...others]) {
        await page.goto(pathOf(payment));
        await expectAccessible(page);
      }
      expect(errors).toEqual([]);
    });

    test(
      'a search that opens nothing says why, and what came close',
      slowInEnglish(locale),
      async ({ page, stack }) => {
        const order = { ...PAID, order_id: randomUUID() };
        await answeredPayment(stack, { ...order, source: 'tok_declined' });
        const payment = await answeredPayment(stack, order);
        await signIn(page, stack.operator);
        await expect(panel(page, finding('list.latest')).getByRole('link').first()).toHaveText(
          groupReference(payment.reference),
        );

        const status = page.getByRole('status');
        await search(page, order.order_id);
        await expect(status).toHaveText(finding('search.found', { count: 2 }));
        await expect(panel(page, finding('search.matches')).getByRole('row')).toContainText([
          t('field.status'),
          t('status.succeeded'),
          t('status.failed'),
        ]);
        await search(page, referenceFrom('00000000001'));
        await expect(status).toContainText(finding('search.missed.unknown_reference'));
        await search(page, '482 173');
        await expect(status).toContainText(finding('search.missed.too_short', { count: 6 }));
        await search(page, '4242 4242 4242 4242');
        await expect(status).toContainText(finding('search.refused.card_number'));
        await expect(page.getByRole('searchbox')).toBeEmpty();
        await search(page, '4242 4242 4242 4243');
        await expect(status).toContainText(finding('search.missed.too_long', { count: 16 }));
        await expect(page.getByRole('searchbox')).toBeEmpty();

        await search(page, mistype(payment.reference));
        await expect(status).toContainText(
          `${finding('search.missed.mistyped')} ${finding('search.near', { count: 1 })}`,
        );
        await expect(page.getByRole('searchbox')).toHaveValue(mistype(payment.reference));
        await panel(page, finding('search.nearMatches')).getByRole('link').click();
        await expect(page).toHaveURL(pathOf(payment));
      },
    );

    test(
      'an unknown outcome is shown as unknown, and turns to paid with no reload',
      slowInEnglish(locale),
      async ({ page, stack }) => {
        stack.providerProxy.cutReply(ALL_BUT_PINGS);
        const payment = await stack.createPayment({ ...PAID, locale });
        await signIn(page, stack.operator, pathOf(payment));
        await expect(panel(page, t('payment.question'))).toContainText(t('verdict.unknown.answer'));
        await expect(panel(page, t('payment.customerSees'))).toContainText(
          checkoutMessages(locale).status.verifying.headline,
        );
        await expect(panel(page, t('payment.ledger'))).toContainText(t('payment.noTransfers'));

        await page.route('**/version', (route) => route.abort());
        await expect(page.getByText(t('live.unreachable'))).toBeVisible();
        await page.unrouteAll();
        stack.providerProxy.reset();
        await expect(panel(page, t('payment.question'))).toContainText(t('verdict.taken.answer'));
        expect(await stack.movements(payment.reference)).toHaveLength(1);
      },
    );

    test(
      'a long timeline is paged, and a wrong address is explained',
      slowInEnglish(locale),
      async ({ page, stack }) => {
        const request = { key: randomUUID(), body: { amount: 100, currency: 'SAR' } };
        const { body: payment } = await stack.api('POST', '/api/v1/payments', request);
        for (let replays = 0; replays < 55; replays++) await stack.api('POST', '/api/v1/payments', request);
        const recorded = async () =>
          (await stack.api('GET', `/api/v1/payments/${payment.id}/timeline?limit=100`)).body.data;
        await expect.poll(recorded).toHaveLength(56);

        await signIn(page, stack.operator, pathOf(payment));
        const lines = panel(page, t('timeline.title')).getByRole('listitem');
        await expect(lines).toHaveCount(50);
        await page.getByRole('link', { name: t('timeline.later') }).click();
        await expect(lines).toHaveCount(6);
        await page.goto(`${pathOf(payment)}?after=soon`);
        await expect(lines).toHaveCount(50);
        await page.goto('/console/payments/pay_%00');
        await expect(page.getByRole('heading', { level: 1 })).toHaveText(t('missing.title'));
      },
    );
  });
}
