import { webhookAddress } from '@/lib/payments/connect-account';
import { settings } from '@/lib/platform/settings';
import type { Database } from '@/lib/store/database';
import { addWebhookSecret, retireWebhookSecret } from '@/lib/store/webhook-secrets';
import { changeAndLog, factsOf, type StaffAction } from '@/lib/support/staff-log';
import { type OutputOptions, printResult } from './output';
import { readSecret } from './secret-input';
import { withDatabase } from './with-database';

export function listAddresses(options: OutputOptions): Promise<void> {
  return withDatabase(async ({ prisma }) => {
    const accounts = await prisma.providerAccount.findMany({ include: { merchant: true }, orderBy: { id: 'asc' } });
    const listed = accounts.map(({ id, provider, merchant }) => ({
      id,
      webhookUrl: webhookAddress(settings().publicUrl, { id, provider }),
      merchant: { id: merchant.id, name: merchant.name },
    }));
    const lines = listed.map(({ id, webhookUrl, merchant }) => `${id}  ${webhookUrl}  ${merchant.name}`);
    await printResult(options, listed, lines.join('\n') || 'There is no account yet. See `marra provider connect`.');
  });
}

function changeSecrets(action: StaffAction, id: string, change: (within: Database) => Promise<void>): Promise<void> {
  async function changeAccount(within: Database): Promise<{ id: string; merchantId: string }> {
    await change(within);
    return within.prisma.providerAccount.findUniqueOrThrow({ where: { id } });
  }
  return withDatabase(async (database) => {
    await changeAndLog(database, null, action, changeAccount, factsOf);
  });
}

export async function addSecret(account: string): Promise<void> {
  const secret = (await readSecret('the secret')).trim();
  await changeSecrets('provider.secret_added', account, (within) =>
    addWebhookSecret(within, settings().secret, account, secret),
  );
  console.log('The secret is accepted from now on. So is the one before it, until it is retired.');
}

export async function retireSecret(account: string): Promise<void> {
  await changeSecrets('provider.secret_retired', account, (within) =>
    retireWebhookSecret(within, settings().secret, account),
  );
  console.log('Only the newest secret is accepted now.');
}
