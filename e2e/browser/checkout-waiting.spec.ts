import { query } from '@/e2e/support/postgres';
import { sandboxControl } from '@/e2e/support/sandbox-control';
import type { Stack } from '@/e2e/support/stack';
import { LOCALES } from '@/lib/domain/locale';
import { checkoutMessages, checkoutTranslator } from '@/lib/i18n/messages/checkout';
import { expectAccessible, NARROWEST_PHONE } from './checkout/accessible';
import { expect, expectHeadline, type Order, PAID, test } from './checkout/fixtures';

test.use({ viewport: NARROWEST_PHONE });

/** An attempt that the provider has charged and will not admit to, made that long ago. */
async function leaveUnknown(stack: Stack, payment: Order, age: string) {
  const { reference, id, url } = payment;
  const hidden = await sandboxControl(stack.sandboxUrl).addFault({ type: 'not_found', reference });
  const token = url.split('/').at(-1);
  const attempt = { key: crypto.randomUUID(), body: { attempt: 1, source: 'tok_ok' } };
  const sending = stack.api('POST', `/api/checkout/${token}/attempts`, attempt);
  await expect.poll(async () => (await payment.current()).status).toBe('verifying');
  const backdate = 'UPDATE operations SET created_at = created_at - $2::interval WHERE payment_id = $1';
  await query(stack.databaseUrl, backdate, [id, age]);
  return async () => {
    await hidden.release();
    await sending;
    // A check that was out at the release may yet put the next one off, by minutes for an old attempt.
    const statusOnAsking = () => askAgain(stack, payment).then(async () => (await payment.current()).status);
    await expect.poll(statusOnAsking).toBe('succeeded');
  };
}

/** Brings the next check of every operation forward, as a webhook would. */
function askAgain(stack: Stack, { id }: Order) {
  return query(stack.databaseUrl, 'UPDATE operations SET next_check_at = now() WHERE payment_id = $1', [id]);
}

async function recipients(stack: Stack, { id }: Order) {
  const rows = await query(stack.databaseUrl, 'SELECT recipient FROM inbox_messages WHERE payment_id = $1', [id]);
  return rows.map(({ recipient }) => recipient);
}

for (const locale of LOCALES) {
  const { status, waiting, underReview, lateMoney, receipt } = checkoutMessages(locale);

  test(`a long wait is safe to leave, and its result is emailed, in ${locale}`, async ({ page, order, stack }) => {
    const payment = await order({ locale, cancel_url: 'https://shop.example/cart' });
    const reveal = await leaveUnknown(stack, payment, '31 seconds');
    await page.goto(payment.url);
    await expect(page.getByText(waiting.safeToLeave)).toBeVisible();
    await expect(page.locator('footer').getByRole('button')).toHaveCount(0);
    await expect(page.locator('button[type=submit]')).toHaveCount(0);
    const box = page.getByLabel(waiting.email);
    // Until the page's scripts have started, the button is disabled.
    await page.getByRole('button', { name: waiting.emailMe }).click();
    await expect(box).toHaveAccessibleDescription(waiting.emailInvalid);
    await expectAccessible(page, status.verifying.headline);

    await box.fill(' Buyer٤٢@example.com ');
    await box.press('Enter');
    await expect(page.getByText(waiting.willEmail)).toBeFocused();
    await expectAccessible(page, status.verifying.headline);
    await reveal();
    await expectHeadline(page, status.succeeded.headline);
    await expect.poll(() => recipients(stack, payment)).toEqual(['buyer42@example.com']);
    await payment.expectCharges(1);
  });

  test(`a case says that a person is looking, in ${locale}`, async ({ page, order, stack }) => {
    const payment = await order({ locale, customer: { email: 'given@example.com' } });
    const reveal = await leaveUnknown(stack, payment, '31 minutes');
    await page.goto(payment.url);
    await expect(page.getByRole('status')).toContainText(underReview);
    await expect(page.getByText(waiting.willEmail)).toBeVisible();
    await expect(page.getByLabel(waiting.email)).toHaveCount(0);
    expect(await page.content()).not.toContain('given@example.com');
    await expectAccessible(page, status.verifying.headline);
    await reveal();
    await expectHeadline(page, status.succeeded.headline);
    await payment.expectCharges(1);
  });

  test(`refunds are listed as they stand, and the receipt prints, in ${locale}`, async ({ page, order, stack }) => {
    const sandbox = sandboxControl(stack.sandboxUrl);
    const payment = await order({ locale, source: 'tok_ok', return_url: 'https://shop.example/' });
    const { id, reference } = payment;
    await expect.poll(async () => (await payment.current()).status).toBe('succeeded');
    await sandbox.addFault({ type: 'pending', kind: 'refund', reference });
    const refunding = stack.api('POST', `/api/v1/payments/${id}/refunds`, {
      key: `refund-${id}`,
      body: { amount: 4_025 },
    });
    await expect.poll(async () => (await payment.current()).refunds).toHaveLength(1);
    await page.goto(payment.url);
    const refunds = page.getByRole('region', { name: receipt.refunds });
    await expect(refunds).toContainText(receipt.refund.processing);
    await expectAccessible(page, status.succeeded.headline);

    await expect(() => sandbox.outside({ type: 'refund_succeeds', reference })).toPass();
    await refunding;
    await expect(refunds).toContainText(`40.25${receipt.refund.succeeded}`);
    await expect(page.getByRole('status')).toContainText(status.partly_refunded.sentence);
    await expectAccessible(page, status.succeeded.headline);

    await page.emulateMedia({ media: 'print' });
    await expect(page.getByText('•••• 4242')).toBeVisible();
    await expect(refunds).toBeVisible();
    await expect(page.getByRole('button').or(page.getByRole('main').getByRole('link'))).toHaveCount(0);
  });

  test(`late money that could not be returned is said to be owed, in ${locale}`, async ({ page, order, stack }) => {
    const sandbox = sandboxControl(stack.sandboxUrl);
    const payment = await order({ locale });
    const { reference, url } = payment;
    const attempt = { key: crypto.randomUUID(), body: { attempt: 1, source: 'tok_declined' } };
    await stack.api('POST', `/api/checkout/${url.split('/').at(-1)}/attempts`, attempt);
    await expect.poll(async () => (await payment.current()).failure).not.toBeNull();
    await sandbox.addFault({ type: 'declined', kind: 'refund', reference });
    await sandbox.outside({ type: 'late_charge', reference });
    await askAgain(stack, payment);

    for (const address of [url, `/return/${(await payment.current()).attempts[0]?.id}`]) {
      await page.goto(address);
      await expect(page.getByRole('status')).toContainText(lateMoney.owed);
      await expect(page.getByRole('status')).not.toContainText(checkoutTranslator(locale)('notCharged'));
      await expectAccessible(page, status.declined.headline);
    }
    expect(await stack.movements(reference)).toMatchObject([{ kind: 'charge' }]);
  });
}

test('an address that arrives after the result is still mailed, and cannot be replaced', async ({
  page,
  order,
  stack,
  network,
}) => {
  const payment = await order();
  const reveal = await leaveUnknown(stack, payment, '31 seconds');
  await page.goto(payment.url);
  const held = network.holdRequest({ path: '/email' });
  await page.getByLabel('Get the result by email').fill('late@example.com');
  await page.getByRole('button', { name: 'Email me the result' }).click();
  const { path } = await held.reached;
  await reveal();
  await expectHeadline(page, PAID);
  held.release();
  await expect.poll(() => recipients(stack, payment)).toEqual(['late@example.com']);

  const again = await stack.api('POST', path, { body: { email: 'stranger@example.com' } });
  expect(again).toMatchObject({ status: 409, body: { code: 'email_already_given' } });
  expect((await payment.current()).customer.email).toBe('late@example.com');
  await payment.expectCharges(1);
});
