import { query } from '@/e2e/support/postgres';
import { LOCALES } from '@/lib/domain/locale';
import { checkoutMessages } from '@/lib/i18n/messages/checkout';
import { expectAccessible, NARROWEST_PHONE } from './checkout/accessible';
import { CARDS, EVERY_ATTEMPT, expect, pay, payButton, test } from './checkout/fixtures';
import { answeredPayment } from './console/desk';

test.use({ viewport: NARROWEST_PHONE });

for (const locale of LOCALES) {
  const { status, bank, waiting, form } = checkoutMessages(locale);
  const details = {
    locale,
    return_url: 'https://shop.example/',
    items: [{ name: 'W'.repeat(60), quantity: 2, unit_amount: 12_475 }],
  };

  test(`each step of paying is accessible and fits a narrow phone, in ${locale}`, async ({ page, order, network }) => {
    const payment = await order(details);
    await page.goto(payment.url);
    await expect(payButton(page)).toBeEnabled();
    await expectAccessible(page, status.open.headline);
    await payButton(page).click();
    await expect(page.getByText(form.problem)).toBeVisible();
    await expectAccessible(page, status.open.headline);

    await pay(page, CARDS.secure);
    await expectAccessible(page, status.requires_action.headline);
    await page.getByRole('button', { name: bank.abandon }).click();
    await expectAccessible(page, status.declined.headline);

    const cut = network.cutRequest(EVERY_ATTEMPT);
    await pay(page);
    await cut.reached;
    network.cutEverything(true);
    await expect(page.getByText(waiting.offline)).toBeVisible();
    await expectAccessible(page, status.verifying.headline);
    network.reset();
    await expectAccessible(page, status.succeeded.headline);
    await payment.expectCharges(1);

    await page.goto(`/return/${(await payment.current()).attempts.at(-1)?.id}`);
    await expectAccessible(page, status.succeeded.headline);
  });

  test(`every other status is accessible and fits a narrow phone, in ${locale}`, async ({ page, order, stack }) => {
    const held = await order({ ...details, capture: 'manual' });
    await page.goto(held.url);
    const charge = stack.providerProxy.holdRequest({ method: 'POST', path: '/v1/charges', body: held.reference });
    await pay(page);
    await expectAccessible(page, status.processing.headline);
    charge.release();
    await expectAccessible(page, status.authorized.headline);
    await stack.api('POST', `/api/v1/payments/${held.id}/cancel`, { key: crypto.randomUUID(), body: {} });
    await expectAccessible(page, status.canceled.headline);
    await held.expectCharges(0);

    const lapsing = await order(details);
    await page.goto(lapsing.url);
    await query(stack.databaseUrl, 'UPDATE payments SET expires_at = now(), due_at = now() WHERE id = $1', [
      lapsing.id,
    ]);
    await expectAccessible(page, status.expired.headline);
    await lapsing.expectCharges(0);

    const body = { ...details, amount: 24_950, currency: 'SAR', source: 'tok_declined' };
    await page.goto((await answeredPayment(stack, body)).checkout_url);
    await expectAccessible(page, status.declined.headline);
  });
}
