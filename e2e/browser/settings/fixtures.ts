import { randomUUID } from 'node:crypto';
import type { Page } from '@playwright/test';
import { button, notice, signIn } from '@/e2e/browser/console/helpers';
import { test as base, expect } from '@/e2e/browser/fixtures';
import { callApi } from '@/e2e/support/http';
import type { Locale } from '@/lib/domain/locale';
import { type SettingsTranslator, settingsTranslator } from '@/lib/i18n/messages/settings';
import { newSandboxAccount } from '@/lib/providers/sandbox/account';
import type { Database } from '@/lib/store/database';
import { hashApiKey } from '@/lib/store/merchants';

export const MARKUP = '<img src=x onerror=alert(1)> & "Co"';

interface Fixtures {
  /** In the language of the browser. */
  t: SettingsTranslator;
  prisma: Database['prisma'];
  /** One of this test's own, at the sandbox. */
  merchant: { id: string; key: string; path: string };
  /** Creates a payment with an API key. */
  create(key: string, body?: object): ReturnType<typeof callApi>;
}

export const test = base.extend<Fixtures>({
  t: ({ locale }, use) => use(settingsTranslator(locale as Locale)),
  page: async ({ page, stack }, use) => {
    const trouble: string[] = [];
    page.on('pageerror', ({ message }) => trouble.push(message));
    page.on('console', (line) => line.text().includes('Content Security Policy') && trouble.push(line.text()));
    await signIn(page, stack.operator);
    await use(page);
    expect(trouble).toEqual([]);
  },
  prisma: ({ database }, use) => use(database.prisma),
  merchant: async ({ stack, prisma }, use) => {
    const key = await stack.addMerchant(newSandboxAccount());
    const { merchantId: id } = await prisma.apiKey.findUniqueOrThrow({ where: { hash: hashApiKey(key) } });
    await use({ id, key, path: `/console/settings/merchants/${id}` });
  },
  create: ({ stack }, use) =>
    use((key, body) =>
      callApi('POST', `${stack.url}/api/v1/payments`, {
        headers: { authorization: `Bearer ${key}` },
        key: randomUUID(),
        body: { amount: 1_000, currency: 'SAR', ...body },
      }),
    ),
});

export const field = (page: Page, name: string) => page.locator(`main [name=${name}]`);
export const dialog = (page: Page) => page.getByRole('dialog');
export const submitDialog = (page: Page) => dialog(page).locator('[type=submit]').click();
export const expectDone = (page: Page, text: string) => expect(notice(page, text)).toBeVisible();

/** Reads a secret that is shown once, and closes its dialog. */
export async function takeSecret(page: Page, t: SettingsTranslator) {
  const secret = await dialog(page).locator('code').innerText();
  await button(page, t('form.saved')).click();
  await expect(dialog(page)).toBeHidden();
  return secret;
}

export async function loggedActions(prisma: Database['prisma'], merchantId: string) {
  return (await prisma.staffAction.findMany({ where: { merchantId }, orderBy: { id: 'asc' } })).map(
    ({ action }) => action,
  );
}

export { expect };
