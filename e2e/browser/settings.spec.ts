import sharp from 'sharp';
import { Webhook } from 'standardwebhooks';
import { variants } from '@/e2e/stand-ins/stripe/stand-in';
import { testEvent } from '@/lib/contract/webhook-endpoints';
import { LOCALES } from '@/lib/domain/locale';
import { startReceiver, verified } from '@/lib/notify/webhooks.fixtures';
import { alertOf, button, expectAccessible, panel } from './console/helpers';
import {
  dialog,
  expect,
  expectDone,
  field,
  loggedActions,
  MARKUP,
  submitDialog,
  takeSecret,
  test,
} from './settings/fixtures';
import { slowInEnglish } from './tags';

const SVG = Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>');
const asPng = (buffer: Buffer) => ({ name: 'logo.png', mimeType: 'image/png', buffer });

for (const locale of LOCALES) {
  test.describe(`in ${locale}`, slowInEnglish(locale), () => {
    test.use({ locale });
    // Each is a whole journey, with axe at every stop.
    test.slow();

    test('a merchant is added, connected and given a key, and then takes a payment', async ({
      page,
      t,
      stack,
      prisma,
      create,
    }) => {
      await page.goto('/console/settings');
      await expectAccessible(page);
      await button(page, t('merchants.add')).click();
      await field(page, 'name').fill(MARKUP);
      await field(page, 'supportPhone').fill('call us');
      await submitDialog(page);
      await expect(field(page, 'timeZone')).toBeFocused();
      await expect(field(page, 'supportPhone')).toHaveAccessibleDescription(t('fix.supportPhone'));
      await expectAccessible(page);
      await field(page, 'timeZone').selectOption('Asia/Riyadh');
      await field(page, 'supportPhone').fill('٠٥٠ ١٢٣ ٤٥٦٧');
      await submitDialog(page);
      await expect(page.getByRole('heading', { level: 1 })).toHaveText(MARKUP);
      const id = String(/mer_\w+/.exec(page.url()));
      expect(await prisma.merchant.findUnique({ where: { id } })).toMatchObject({ supportPhone: '0501234567' });

      await button(page, t('providers.connect', { provider: 'Sandbox' })).click();
      await submitDialog(page);
      await expectDone(page, t('providers.connected'));
      await page.getByRole('link', { name: t('nav.keys') }).click();
      await button(page, t('keys.create')).click();
      await field(page, 'name').fill(MARKUP);
      await submitDialog(page);
      await expect(page.getByText(t('form.shownOnce'))).toBeVisible();
      await expectAccessible(page);
      const key = await takeSecret(page, t);
      const { body } = await create(key, { source: 'tok_ok' });
      await expect.poll(() => stack.movements(body.reference)).toMatchObject([{ kind: 'charge', amount: 1_000 }]);

      await expect.poll(() => prisma.apiKey.count({ where: { merchantId: id, lastUsedAt: { not: null } } })).toBe(1);
      const again = await (await page.reload())?.text();
      expect(again + JSON.stringify(await prisma.staffAction.findMany({ omit: { id: true } }))).not.toContain(key);
      await expect(panel(page, t('keys.inUse'))).toContainText(MARKUP);
      expect(await loggedActions(prisma, id)).toEqual(['merchant.created', 'provider.connected', 'key.created']);
    });

    test('a rotated key works through its grace period, and a revoked one is refused', async ({
      page,
      t,
      merchant,
      prisma,
      create,
    }) => {
      await page.goto(`${merchant.path}/keys`);
      await button(page, t('keys.rotate')).click();
      await submitDialog(page);
      const successor = await takeSecret(page, t);
      expect([(await create(merchant.key)).status, (await create(successor)).status]).toEqual([201, 201]);
      await expectAccessible(page);

      await button(page.getByRole('listitem').filter({ hasText: t('keys.ending') }), t('keys.revoke')).click();
      await expectAccessible(page);
      await submitDialog(page);
      await expect(panel(page, t('keys.ended'))).toContainText(merchant.key.slice(-4));
      await expect.poll(async () => (await create(merchant.key)).status).toBe(401);
      expect((await create(successor)).status).toBe(201);
      expect(await loggedActions(prisma, merchant.id)).toEqual(['key.rotated', 'key.revoked']);
    });

    test('details and branding reach the checkout, which stays legible in a pale colour', async ({
      page,
      t,
      merchant,
      create,
    }) => {
      const { checkout_url: checkout } = (await create(merchant.key, { locale })).body;
      await page.goto(merchant.path);
      await field(page, locale === 'ar' ? 'nameAr' : 'name').fill(MARKUP);
      await button(page, t('merchant.save')).click();
      await expectDone(page, t('merchant.saved'));

      await field(page, 'color').fill('FE0');
      await expect(field(page, 'color')).toHaveAccessibleDescription(t('branding.darkened'));
      for (const [file, refusal] of [
        [Buffer.alloc(2_000_000), t('refusal.logo_too_large', { kilobytes: '800' })],
        [SVG, t('refusal.logo_unreadable')],
      ] as const) {
        await field(page, 'logo').setInputFiles(asPng(file));
        await button(page, t('branding.save')).click();
        await expect(alertOf(page)).toHaveText(refusal);
      }
      const picture = sharp({ create: { width: 300, height: 300, channels: 3, background: '#c2410c' } });
      await field(page, 'logo').setInputFiles(asPng(await picture.jpeg().toBuffer()));
      await expect(page.locator('figure canvas')).toHaveAttribute('width', '300');
      await button(page, t('branding.save')).click();
      await expectDone(page, t('branding.saved'));
      const logo = String(await page.locator('figure img').getAttribute('src'));
      await expectAccessible(page);
      const accent = await page
        .getByText(t('branding.pay'), { exact: true })
        .evaluate((pay) => getComputedStyle(pay).backgroundColor);
      const served = await page.request.get(logo);
      expect(served.headers()).toMatchObject({ 'content-type': 'image/png', 'x-content-type-options': 'nosniff' });

      await page.goto(checkout);
      await expect(page.locator('body')).toContainText(MARKUP);
      await expect(page.locator(`img[src="${logo}"]`)).toHaveJSProperty('naturalWidth', 144);
      await expect(page.locator('#card-number')).toBeEditable();
      await expect(page.locator('button[type=submit]').first()).toHaveCSS('background-color', accent);
      await expectAccessible(page);

      await page.goto(merchant.path);
      await field(page, 'removeLogo').check();
      await button(page, t('branding.save')).click();
      await expectDone(page, t('branding.saved'));
      expect((await page.request.get(logo)).status()).toBe(404);
    });

    test('a provider’s keys are checked and never shown, and its account is looked after', async ({
      page,
      t,
      merchant,
      prisma,
      create,
    }) => {
      const standIn = await (variants[0] as (typeof variants)[number]).start();
      const keys = standIn.credentials(standIn.url);
      async function submitKeys(credentials: Record<string, unknown>) {
        for (const [name, value] of Object.entries(credentials)) await field(page, name).fill(String(value));
        await submitDialog(page);
      }
      async function accountOfNewPayment() {
        const where = { id: (await create(merchant.key, { currency: 'USD' })).body.id };
        return (await prisma.payment.findUniqueOrThrow({ where, include: { providerAccount: true } })).providerAccount
          .provider;
      }
      await page.goto(`${merchant.path}/providers`);
      await button(page, t('providers.connect', { provider: 'Stripe' })).click();
      await submitKeys({ ...keys, secretKey: 'sk_live_1', publishableKey: 'pk_live_1' });
      await expect(alertOf(page)).toHaveText(t('refusal.keys_of_other_mode', { mode: 'sandbox' }));
      await expectAccessible(page);
      await submitKeys(standIn.refusedCredentials(standIn.url));
      await expect(alertOf(page)).toHaveText(t('refusal.keys_not_accepted'));
      await submitKeys(keys);
      const stripe = panel(page, `Stripe · ${standIn.account}`);
      await expect(stripe).toContainText(t('providers.current'));
      expect(await accountOfNewPayment()).toBe('stripe');

      const secrets = ['whsec_the_first_secret', 'whsec_the_second_secret'];
      for (const [count, secret] of secrets.entries()) {
        await button(stripe, t(count ? 'providers.rotateSecret' : 'providers.setSecret')).click();
        await submitKeys({ secret });
        await expect(stripe).toContainText(t('providers.secretAdvice', { count: count + 1 }));
      }
      await button(stripe, t('providers.sharing')).click();
      await field(page, 'shared').check();
      await submitDialog(page);
      await expectDone(page, t('providers.sharingSaved'));
      await expectAccessible(page);
      for (const [name, done] of [
        ['retire', 'secretRetired'],
        ['use', 'chosen'],
      ] as const) {
        await button(page, t(`providers.${name}`)).click();
        await submitDialog(page);
        await expectDone(page, t(`providers.${done}`));
      }
      await button(stripe, t('providers.replace')).click();
      await submitKeys(keys);
      await expectDone(page, t('providers.replaced'));
      await expect(stripe).toContainText(t('providers.earlier'));
      await expect(stripe.getByText(t('providers.isShared'), { exact: true })).toBeVisible();
      await expect.poll(accountOfNewPayment).toBe('sandbox');

      const html = await (await page.reload())?.text();
      for (const secret of [keys.secretKey, ...secrets]) expect(html).not.toContain(secret);
      expect(await loggedActions(prisma, merchant.id)).toHaveLength(7);
      await standIn.stop();
    });

    test('an endpoint is added, tested, sent an event again, rotated and removed', async ({
      page,
      t,
      merchant,
      prisma,
      create,
    }) => {
      const shop = await startReceiver((response) => response.writeHead(503).end());
      await page.goto(`${merchant.path}/webhooks`);
      await button(page, t('webhooks.add')).click();
      await field(page, 'url').fill(`${shop.url}/hook?token=hush`);
      await field(page, 'description').fill(MARKUP);
      await field(page, 'everyType').uncheck();
      await submitDialog(page);
      await expect(dialog(page)).toContainText(t('fix.event_types'));
      await expectAccessible(page);
      await page.getByLabel('payment.succeeded').check();
      await submitDialog(page);
      const secret = await takeSecret(page, t);
      await expect(panel(page, t('webhooks.endpoints'))).toContainText(MARKUP);
      await expectAccessible(page);

      await page.getByRole('link', { name: new URL(shop.url).host }).click();
      await button(page, t('webhooks.test')).click();
      await expectDone(page, 'HTTP 503');
      const [tested] = shop.deliveries.splice(0);
      testEvent.parse(new Webhook(secret).verify(tested?.body ?? '', tested?.headers ?? {}));
      shop.answer = (response) => response.end();
      const paid = (await create(merchant.key, { source: 'tok_ok' })).body;
      await expect.poll(() => prisma.webhookDelivery.count({ where: { paymentId: paid.id } })).toBe(1);
      await page.reload();
      await expect(panel(page, t('deliveries.title')).getByRole('listitem')).toHaveText([
        /payment.succeeded.*HTTP 200/,
        /endpoint.test.*HTTP 503/,
      ]);
      await expectAccessible(page);

      await button(page, t('webhooks.rotate')).click();
      await submitDialog(page);
      const rotated = await takeSecret(page, t);
      await button(page, t('deliveries.resend')).click();
      await expect.poll(() => shop.deliveries.length).toBe(2);
      expect(verified(rotated, shop.deliveries[1])).toEqual(verified(secret, shop.deliveries[0]));

      await button(page, t('webhooks.edit')).click();
      await field(page, 'everyType').check();
      await submitDialog(page);
      await expect(panel(page, t('webhooks.endpoint'))).toContainText(t('webhooks.typeCount', { count: 0 }));
      const stored = [
        await prisma.webhookEndpoint.findMany(),
        await prisma.staffAction.findMany({ omit: { id: true } }),
      ];
      expect(JSON.stringify(stored)).not.toContain('token=hush');
      await button(page, t('webhooks.remove')).click();
      await submitDialog(page);
      await expect(page.getByText(t('webhooks.none'))).toBeVisible();
      expect(await loggedActions(prisma, merchant.id)).toHaveLength(6);
      shop.stop();
    });
  });
}
