import { z } from 'zod';
import { webhookAddress } from '@/lib/payments/connect-account';
import { settings } from '@/lib/platform/settings';
import { SetupError } from '@/lib/platform/setup-error';
import { PROVIDERS } from '@/lib/providers/registry';
import type { Database } from '@/lib/store/database';
import { CURRENT_ACCOUNT_FIRST, keyInUse } from '@/lib/store/merchants';
import { endKey, issueKey } from '@/lib/support/key-changes';
import { insertMerchant, merchantDetails } from '@/lib/support/merchant-settings';
import { connectAndLog } from '@/lib/support/provider-connection';
import { type OutputOptions, printResult } from '../output';
import { readSecret } from '../secret-input';
import { withDatabase } from '../with-database';

export function checked<Value>(schema: z.ZodType<Value>, given: unknown): Value {
  const { data, error } = schema.safeParse(given);
  if (error) throw new SetupError(z.prettifyError(error));
  return data;
}

async function requireMerchant({ prisma }: Database, id: string): Promise<void> {
  const merchant = await prisma.merchant.findUnique({ where: { id } });
  if (!merchant) throw new SetupError('There is no merchant with that id. See `marra merchant list`.');
}

export function addMerchant({ json, ...given }: OutputOptions & { name: string }): Promise<void> {
  const details = checked(merchantDetails, given);
  return withDatabase(async (database) => {
    const merchantId = await insertMerchant(database, null, details);
    await printResult({ json }, { id: merchantId }, merchantId);
  });
}

export function listMerchants(options: OutputOptions): Promise<void> {
  return withDatabase(async ({ prisma }) => {
    const merchants = await prisma.merchant.findMany({
      select: {
        id: true,
        name: true,
        timeZone: true,
        providerAccounts: {
          select: { id: true, provider: true, account: true, shared: true },
          orderBy: CURRENT_ACCOUNT_FIRST,
        },
        apiKeys: { select: { id: true, hint: true }, where: keyInUse() },
      },
      orderBy: { id: 'asc' },
    });
    const lines = merchants.flatMap((merchant) => [
      `${merchant.id}  ${merchant.name}  ${merchant.timeZone}`,
      ...merchant.providerAccounts.map(({ id, provider, account, shared }, index) => {
        const use = index === 0 ? 'takes new payments' : 'keeps earlier payments';
        return `  ${id}  ${provider} ${account}, ${use}${shared ? ', shared' : ''}`;
      }),
      ...merchant.apiKeys.map(({ id, hint }) => `  ${id}  API key ending in ${hint}`),
    ]);
    await printResult(options, merchants, lines.join('\n') || 'There is no merchant yet. See `marra merchant add`.');
  });
}

async function readCredentials(): Promise<unknown> {
  const given = await readSecret('the credentials as JSON');
  try {
    return JSON.parse(given.trim());
  } catch {
    // The parser's own message would quote the keys.
    throw new SetupError('Standard input must hold the credentials as JSON, such as {"secretKey": "..."}.');
  }
}

export async function connect(
  merchantId: string,
  provider: string,
  { shared, json }: OutputOptions & { shared?: boolean },
): Promise<void> {
  const credentials = await readCredentials();
  await withDatabase(async (database) => {
    await requireMerchant(database, merchantId);
    const parts = { database, providers: PROVIDERS, settings: settings() };
    const { id, account, isNew } = await connectAndLog(parts, null, { merchantId, provider, credentials, shared });
    const webhookUrl = webhookAddress(settings().publicUrl, { id, provider });
    const lines = [
      isNew
        ? `Connected ${provider} account ${account} as ${id}.`
        : `Replaced the keys of ${id}. Keep the old ones valid for a minute, until every process has the new.`,
      'New payments use it. Earlier ones stay with the account that they began on.',
      `Its address for webhooks: ${webhookUrl}`,
      ...(isNew ? [`Give Marra their secret with: marra provider-webhooks add-secret ${id}`] : []),
    ];
    await printResult({ json }, { id, provider, account, isNew, webhookUrl }, lines.join('\n'));
  });
}

export function createKey(merchantId: string, options: OutputOptions): Promise<void> {
  return withDatabase(async (database) => {
    await requireMerchant(database, merchantId);
    const key = await issueKey(database, null, merchantId, settings().mode);
    await printResult(options, { key }, key);
  });
}

export function revokeKey(id: string): Promise<void> {
  return withDatabase(async (database) => {
    await endKey(database, null, id);
    console.log('The key is revoked.');
  });
}
