import { webhookAddress } from '@/lib/payments/connect-account';
import { settings } from '@/lib/platform/settings';
import type { Database } from '@/lib/store/database';
import { addWebhookSecret, retireWebhookSecret } from '@/lib/store/webhook-secrets';
import { logStaffAction, type StaffAction } from '@/lib/support/staff-log';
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

async function logOnAccount(database: Database, action: StaffAction, id: string): Promise<void> {
  const { merchantId } = await database.prisma.providerAccount.findUniqueOrThrow({ where: { id } });
  await logStaffAction(database, null, action, { merchantId, subject: id });
}

export async function addSecret(account: string): Promise<void> {
  const secret = (await readSecret('the secret')).trim();
  await withDatabase(async (database) => {
    await addWebhookSecret(database, settings().secret, account, secret);
    await logOnAccount(database, 'provider.secret_added', account);
  });
  console.log('The secret is accepted from now on. So is the one before it, until it is retired.');
}

export async function retireSecret(account: string): Promise<void> {
  await withDatabase(async (database) => {
    await retireWebhookSecret(database, settings().secret, account);
    await logOnAccount(database, 'provider.secret_retired', account);
  });
  console.log('Only the newest secret is accepted now.');
}
