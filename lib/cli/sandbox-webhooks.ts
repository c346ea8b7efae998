import { decrypt } from '@/lib/platform/encryption';
import { randomHex } from '@/lib/platform/ids';
import { localUrlOf, type Settings } from '@/lib/platform/settings';
import { registerEndpoint } from '@/lib/providers/sandbox/endpoint';
import { type Database, openDatabase } from '@/lib/store/database';
import { hashApiKey } from '@/lib/store/merchants';
import { addWebhookSecret, webhookSecretsReader } from '@/lib/store/webhook-secrets';

/** Has a sandbox send an account's webhooks to Marra, signed with the newest secret. Makes one if there is none. */
export async function connectSandboxWebhooks(
  database: Database,
  key: string,
  id: string,
  { sandboxUrl, marraUrl }: { sandboxUrl: string; marraUrl: string },
): Promise<{ url: string; secret: string }> {
  const [secret = `whsec_${randomHex()}${randomHex()}`] = await webhookSecretsReader(database, key)(id);
  await addWebhookSecret(database, key, id, secret);
  const { credentials } = await database.prisma.providerAccount.findUniqueOrThrow({ where: { id } });
  const endpoint = { url: `${marraUrl}/api/webhooks/sandbox/${id}`, secret };
  await registerEndpoint(sandboxUrl, JSON.parse(decrypt(key, id, credentials)), endpoint);
  return endpoint;
}

/** For each start, once the sandbox is up: the ports may have changed, and the sandbox may have lost its folder. */
export async function connectDemoWebhooks(settings: Settings, apiKey: string, marraUrl: string): Promise<void> {
  const database = openDatabase(settings.directDatabaseUrl);
  try {
    const account = await database.prisma.providerAccount.findFirst({
      where: { provider: 'sandbox', merchant: { apiKeys: { some: { hash: hashApiKey(apiKey) } } } },
      orderBy: { id: 'desc' },
    });
    // Not `SANDBOX_URL`, where a proxy may stand that is there to fail.
    const sandboxUrl = localUrlOf(settings.host, settings.sandboxPort);
    if (account) await connectSandboxWebhooks(database, settings.secret, account.id, { sandboxUrl, marraUrl });
  } finally {
    await database.pool.end();
  }
}
