import { decrypt, encrypt } from '@/lib/platform/encryption';
import { SetupError, SetupRefusal } from '@/lib/platform/setup-error';
import type { Database } from './database';
import { sharedQuery } from './shared-query';

/** Long enough not to be guessed, and free of the white space that a careless paste brings. */
const WELL_FORMED = /^[!-~]{16,255}$/;

function open(key: string, accountId: string, sealed: string | null | undefined): string[] {
  return sealed ? JSON.parse(decrypt(key, `${accountId} webhooks`, sealed)) : [];
}

const SEALED = `
  SELECT n, webhook_secrets AS sealed
  FROM unnest($1::text[]) WITH ORDINALITY AS asked (id, n) JOIN provider_accounts USING (id)`;

/** Reads the secrets that an account's provider may prove itself with, newest first. None for an unknown account. */
export function webhookSecretsReader(database: Database, key: string): (id: string) => Promise<string[]> {
  const read = sharedQuery<{ sealed: string | null }>(database, SEALED);
  return async (id) => open(key, id, (await read([id]))?.sealed);
}

/** Begins a rotation: the secret in use stays valid beside the new one. */
export function addWebhookSecret(database: Database, key: string, id: string, secret: string): Promise<void> {
  return change(database, key, id, (secrets) => {
    if (!WELL_FORMED.test(secret))
      throw new SetupRefusal('secret_malformed', 'A secret is 16 to 255 ASCII characters, with no spaces.');
    if (secrets.includes(secret)) return secrets;
    if (secrets.length > 1)
      throw new SetupRefusal('two_secrets', 'The account has two secrets already. Retire the older one first.');
    return [secret, ...secrets];
  });
}

/** Ends a rotation. */
export function retireWebhookSecret(database: Database, key: string, id: string): Promise<void> {
  return change(database, key, id, (secrets) => secrets.slice(0, 1));
}

async function change(
  { prisma }: Database,
  key: string,
  id: string,
  next: (secrets: string[]) => string[],
): Promise<void> {
  const account = await prisma.providerAccount.findUnique({ where: { id }, select: { webhookSecrets: true } });
  if (!account) throw new SetupError('There is no provider account with that id.');
  const webhookSecrets = encrypt(key, `${id} webhooks`, JSON.stringify(next(open(key, id, account.webhookSecrets))));
  const { count } = await prisma.providerAccount.updateMany({ where: { id, ...account }, data: { webhookSecrets } });
  if (count === 0) throw new SetupRefusal('secrets_changed', 'Someone else has just changed the secrets. Try again.');
}
