import { sandboxControl } from '@/e2e/support/sandbox-control';
import { MINUTE_MS } from '@/lib/domain/limits';
import { amountText } from '@/lib/i18n/amount-text';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { deskTranslator } from '@/lib/i18n/messages/desk';
import { SALE } from './console/desk';
import { button, expectAccessible, hydrated, panel, signIn } from './console/helpers';
import { expect, test } from './fixtures';
import { slowInEnglish } from './tags';
import { MARKUP } from './text';

const MOVE = { method: 'POST', path: '/move' };

async function settledPayment(stack, request = {}, status = 'succeeded') {
  const { id, reference } = await stack.createPayment({ ...SALE, ...request });
  await expect.poll(async () => (await stack.api('GET', `/api/v1/payments/${id}`)).body.status).toBe(status);
  const moved = async () => (await stack.movements(reference)).map(({ kind, amount }) => `${kind} ${amount}`);
  return { reference, path: `/console/payments/${id}`, moved };
}

/** What an operator does and sees, in one language. */
function desk(page, locale) {
  const t = deskTranslator(locale);
  const dialog = page.getByRole('dialog');
  const sum = (amount) => ({ amount: amountText(amount, { currency: 'SAR' }, locale) });
  return {
    t,
    dialog,
    sum,
    actions: panel(page, t('actions.title')),
    async review(kind, amount, reason = 'Arrived broken') {
      await button(page, t(`move.open.${kind}`)).click();
      if (amount) await dialog.getByRole('textbox').first().fill(amount);
      await dialog.getByLabel(t('move.reason'), { exact: true }).fill(reason);
      await button(dialog, t('move.review')).click();
    },
    confirm: (kind, amount = 0) => button(dialog, t(`move.confirm.${kind}`, sum(amount))),
  };
}

for (const locale of ['en', 'ar'] as const) {
  test.describe(`in ${locale}`, slowInEnglish(locale), () => {
    test.use({ locale });

    test('a refund is corrected, confirmed with a double click, and made once', async ({ page, stack }) => {
      const { t, dialog, sum, actions, review, confirm } = desk(page, locale);
      const { path, moved } = await settledPayment(stack);
      await signIn(page, stack.operator, path);
      await review('refund', '400', ' ');
      await expect(dialog.locator('[aria-invalid]')).toHaveCount(2);
      await expect(dialog.getByRole('textbox').first()).toBeFocused();
      await expectAccessible(page);
      await page.keyboard.press('Escape');
      await expect(button(page, t('move.open.refund'))).toBeFocused();

      await review('refund', '١٠٠٫٥', 'To 4242 4242 4242 4242');
      await confirm('refund', 10_050).click();
      await expect(dialog).toContainText(t('result.card_number'));
      await dialog.getByLabel(t('move.reason'), { exact: true }).fill(MARKUP);
      await button(dialog, t('move.review')).click();
      await expect(dialog.getByRole('heading')).toHaveText(t('move.question.refund', sum(10_050)));
      await expectAccessible(page);
      await confirm('refund', 10_050).dblclick();
      await expect(actions).toContainText(t('move.succeeded.refund', sum(10_050)));
      await expect(panel(page, t('notes.title'))).toContainText(MARKUP);
      expect(await moved()).toEqual(['charge 33550', 'refund 10050']);

      await review('refund');
      await confirm('refund', 23_500).click();
      await expect(actions).toContainText(t('move.succeeded.refund', sum(23_500)));
      await expect(button(page, t('move.open.refund'))).toHaveCount(0);
      expect(await moved()).toEqual(['charge 33550', 'refund 10050', 'refund 23500']);
    });

    test('a refund is verifying while either hop is silent, through a reload and Back', async ({
      page,
      stack,
      network,
    }) => {
      // The page's resends and the worker's checks both back off meanwhile.
      test.slow();
      const { t, sum, actions, review, confirm } = desk(page, locale);
      const { path, reference, moved } = await settledPayment(stack);
      const fault = { type: 'drop_after', reference, call: 'any', count: 'always' } as const;
      const provider = await sandboxControl(stack.sandboxUrl).addFault(fault);
      await signIn(page, stack.operator, path);
      await page.goto(network.url + path);
      await hydrated(page);
      const lost = network.cutReply({ ...MOVE, count: Number.POSITIVE_INFINITY });

      await review('refund', '100');
      await confirm('refund', 10_000).click();
      await expect(actions).toContainText(t('move.unanswered'));
      await page.reload();
      await expect(actions).toContainText(t('move.unanswered'));
      await expect(button(page, t('move.open.refund'))).toHaveCount(0);
      await expectAccessible(page);
      await page.goto(`${network.url}/console/cases`);
      lost.release();
      await page.goBack();
      await expect(actions).toContainText(t('move.verifying.refund', sum(10_000)));
      await expect(button(page, t('move.open.refund'))).toHaveCount(0);

      await provider.release();
      await expect(actions).toContainText(t('move.succeeded.refund', sum(10_000)));
      expect(await moved()).toEqual(['charge 33550', 'refund 10000']);
    });

    test('one hold is captured in part, and another is released', async ({ page, stack }) => {
      const { t, dialog, sum, actions, review, confirm } = desk(page, locale);
      const [first, second] = await Promise.all(
        [1, 2].map(() => settledPayment(stack, { capture: 'manual' }, 'authorized')),
      );
      await signIn(page, stack.operator, first.path);
      await review('capture', '300');
      await expect(dialog).toContainText(t('move.effect.partCapture', { rest: sum(3_550).amount }));
      await confirm('capture', 30_000).click();
      await expect(actions).toContainText(t('move.succeeded.capture', sum(30_000)));
      expect(await first.moved()).toEqual(['charge 30000']);

      await page.goto(second.path);
      await hydrated(page);
      await review('cancel');
      await expect(dialog).toContainText(t('move.effect.release', sum(SALE.amount)));
      await confirm('cancel').click();
      await expect(actions).toContainText(t('move.succeeded.cancel'));
      await expect(panel(page, consoleTranslator(locale)('timeline.title'))).toContainText(
        consoleTranslator(locale)('timeline.actor.operator'),
      );
      expect([await second.moved(), await sandboxControl(stack.sandboxUrl).held(second.reference)]).toEqual([[], 0]);
    });

    test('a second tab that was opened before the refund cannot make another', async ({ page, stack, context }) => {
      const { path, moved } = await settledPayment(stack);
      await signIn(page, stack.operator, path);
      const other = await context.newPage();
      await other.goto(path);
      await hydrated(other);
      const [here, there] = [desk(page, locale), desk(other, locale)];
      await here.review('refund', '100');
      await there.review('refund', '50');
      await here.confirm('refund', 10_000).click();
      await expect(here.actions).toContainText(here.t('move.succeeded.refund', here.sum(10_000)));
      await there.confirm('refund', 5_000).click();
      await expect(there.actions).toContainText(there.t('move.problem.changed'));
      expect(await moved()).toEqual(['charge 33550', 'refund 10000']);
    });

    test('a refund that was stuck on its way is withdrawn once it is old, and then cannot run', async ({
      page,
      stack,
      network,
    }) => {
      const { t, actions, review, confirm } = desk(page, locale);
      const { path, moved } = await settledPayment(stack);
      await signIn(page, stack.operator, path);
      await page.goto(network.url + path);
      await hydrated(page);
      const stuck = network.holdRequest({ ...MOVE, body: '"withdraw":false', count: Number.POSITIVE_INFINITY });
      await review('refund', '100');
      await confirm('refund', 10_000).click();
      await stuck.reached;

      await page.clock.setSystemTime(Date.now() + 3 * MINUTE_MS);
      await page.reload();
      await expect(actions).toContainText(t('move.problem.withdrawn'));
      stuck.release();
      expect((await stuck.answered).status).toBe(200);
      expect(await moved()).toEqual(['charge 33550']);
    });

    test('late money that the provider would not return is given back by hand, once', async ({
      page,
      stack,
      database,
    }) => {
      const { t, dialog, sum, actions, review, confirm } = desk(page, locale);
      const sandbox = sandboxControl(stack.sandboxUrl);
      const request = { key: crypto.randomUUID(), body: { ...SALE, source: 'tok_declined' } };
      const create = () => stack.api('POST', '/api/v1/payments', request);
      await expect.poll(async () => (await create()).status).toBe(402);
      const { id, reference } = (await create()).body.payment;
      const refusing = await sandbox.addFault({ type: 'declined', kind: 'refund', reference, count: 'always' });
      await sandbox.outside({ type: 'late_charge', reference });
      await signIn(page, stack.operator, `/console/payments/${id}`);
      await button(page, t('actions.ask')).click();
      await expect(button(page, t('move.open.give_back'))).toBeVisible();
      await expect(button(page, t('move.open.refund'))).toHaveCount(0);

      await refusing.release();
      // A check that came due meanwhile would move the version, and the request would be refused.
      await database.prisma.operation.updateMany({ where: { paymentId: id }, data: { nextCheckAt: null } });
      await page.reload();
      await hydrated(page);
      await review('give_back');
      await expect(dialog.getByRole('heading')).toHaveText(t('move.question.give_back', sum(SALE.amount)));
      await expectAccessible(page);
      await confirm('give_back', SALE.amount).dblclick();
      await expect(actions).toContainText(t('move.succeeded.give_back'));
      await expect(button(page, t('move.open.give_back'))).toHaveCount(0);
      const whole = { amount: SALE.amount };
      expect(await stack.movements(reference)).toMatchObject([
        { kind: 'charge', ...whole },
        { kind: 'refund', ...whole },
      ]);
    });
  });
}

test('a resend that fell due while the tab was hidden is made when it is shown', async ({ page, stack }) => {
  const { t, actions, review, confirm } = desk(page, 'en');
  const { path, moved } = await settledPayment(stack);
  await page.clock.install();
  await signIn(page, stack.operator, path);
  const setVisibility = (value: string) =>
    page.evaluate((value) => {
      Object.defineProperty(document, 'visibilityState', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));
    }, value);
  await page.route('**/move', (route) => route.abort(), { times: 1 });
  await review('refund', '100');
  await setVisibility('hidden');
  await confirm('refund', 10_000).click();
  await expect(actions).toContainText(t('move.unanswered'));
  await page.clock.fastForward('00:02');

  await setVisibility('visible');
  await expect(actions).toContainText('was refunded');
  expect(await moved()).toEqual(['charge 33550', 'refund 10000']);
});
