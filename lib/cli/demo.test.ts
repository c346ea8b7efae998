import { expect, onTestFinished, test } from 'vitest';
import { startSandboxStandIn } from '@/e2e/stand-ins/sandbox/stand-in';
import { variants } from '@/e2e/stand-ins/stripe/stand-in';
import { createTestDatabase } from '@/e2e/support/database';
import { testFolder } from '@/e2e/support/postgres';
import { connectAccount } from '@/lib/payments/connect-account';
import { readSettings } from '@/lib/platform/settings';
import { PROVIDERS } from '@/lib/providers/registry';
import { openDatabase } from '@/lib/store/database';
import { findKeyHolder, hashApiKey } from '@/lib/store/merchants';
import { seedDemo } from './demo';
import { connectDemoWebhooks } from './sandbox-webhooks';

test('a restart leaves the demo merchant with the provider that it was connected to', async () => {
  const [{ url, drop }, sandbox, other] = await Promise.all([
    createTestDatabase(),
    startSandboxStandIn(),
    variants[0].start(),
  ]);
  const database = openDatabase(url);
  onTestFinished(() => Promise.all([sandbox.stop(), other.stop(), database.pool.end().then(drop)]));
  const settings = readSettings({
    DATABASE_URL: url,
    MARRA_DATA_DIR: testFolder(),
    SANDBOX_PORT: new URL(sandbox.url).port,
  });
  async function start() {
    const { api_key } = await seedDemo(settings);
    await connectDemoWebhooks(settings, api_key, settings.localUrl);
    return findKeyHolder(database, hashApiKey(api_key));
  }

  const { merchantId } = await start();
  const connection = { merchantId, provider: other.provider, credentials: other.credentials(other.url) };
  const { id } = await connectAccount({ database, providers: PROVIDERS, settings }, connection);
  expect(await start()).toEqual({ merchantId, providerAccountId: id });
  expect(await database.prisma.providerAccount.findUnique({ where: { id } })).toMatchObject({ webhookSecrets: null });
});
