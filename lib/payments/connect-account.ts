import { encrypt } from '@/lib/platform/encryption';
import { newId } from '@/lib/platform/ids';
import { SetupRefusal } from '@/lib/platform/setup-error';
import { checkCredentials } from '@/lib/providers/keys';
import type { Adapter, Provider } from '@/lib/providers/port';
import type { Database } from '@/lib/store/database';
import { TIMED_OUT, withDeadline } from './deadline';
import type { EngineParts } from './engine';

export interface Connection {
  merchantId: string;
  provider: string;
  credentials: unknown;
  /** Left as it is, on an account that is connected again without saying. */
  shared?: boolean;
  /** The account that the keys must open. New payments then go on using the account that they use now. */
  replacing?: string;
}

export interface Connected {
  id: string;
  /** The account's id at the provider. */
  account: string;
  isNew: boolean;
}

type Parts = Pick<EngineParts, 'database' | 'providers'> & {
  settings: Pick<EngineParts['settings'], 'mode' | 'secret'>;
};

/** Asks the provider whose keys these are. */
export async function identify(adapter: Adapter, deadlineMs: number): Promise<string> {
  const account = await withDeadline<string | null>(deadlineMs, null, (signal) => adapter.identify(signal));
  if (account === null) throw new Error('The provider did not answer in time');
  return account;
}

/** Runs the one write, for a caller that commits more with it. */
type Save = (write: (within: Database) => Promise<Connected>) => Promise<Connected>;

/** Sends a merchant's new payments to this account. Nothing is stored unless the provider accepts the keys. */
export async function connectAccount(
  { database, providers, settings }: Parts,
  given: Connection,
  save: Save = (write) => write(database),
): Promise<Connected> {
  const { merchantId, provider: name } = given;
  const provider = Object.hasOwn(providers, name) && providers[name];
  if (!provider) {
    throw new SetupRefusal(
      'no_provider',
      `There is no such provider. There are: ${Object.keys(providers).join(', ')}.`,
    );
  }
  const { mode, secret } = settings;
  const credentials = checkCredentials(provider, given.credentials, mode);
  const account = await identify(
    provider.connect({ account: '', mode, credentials }),
    provider.traits.deadlineMs,
  ).catch((error: Error) => {
    throw new SetupRefusal('keys_not_accepted', `Nothing was saved: ${error.message}`);
  });

  const where = { provider: name, OR: [{ merchantId }, { account }] };
  const known = await database.prisma.providerAccount.findMany({ where });
  let same = known.find((row) => row.merchantId === merchantId && row.account === account);
  // Where the id is made from the keys, new keys are recognised by the charges that they can see.
  const adapter = provider.connect({ account, mode, credentials });
  for (const row of known.filter((candidate) => candidate.merchantId === merchantId)) {
    if (!same && (await seesChargeOf(database, row.id, adapter, provider))) same = row;
  }

  if (given.replacing && same?.id !== given.replacing) {
    throw new SetupRefusal('keys_of_other_account', `Nothing was saved: these keys do not open ${given.replacing}.`);
  }
  const shared = given.shared ?? same?.shared ?? false;
  if (known.some((row) => row.merchantId !== merchantId && !(shared && row.shared))) {
    throw new SetupRefusal(
      'account_taken',
      'Another merchant uses this account. Connect it to each of them with --shared.',
    );
  }
  const id = same?.id ?? newId('acc');
  const data = {
    account,
    shared,
    connectedAt: given.replacing ? undefined : new Date(),
    credentials: encrypt(secret, id, JSON.stringify(credentials)),
  };
  return save(async ({ prisma }) => {
    const create = { id, merchantId, provider: name, ...data };
    await prisma.providerAccount.upsert({ where: { id }, update: data, create });
    return { id, account, isNew: !same };
  });
}

/** Earlier payments stay with the account that they began on. */
export async function sendNewPaymentsTo({ prisma }: Database, id: string): Promise<void> {
  await prisma.providerAccount.update({ where: { id }, data: { connectedAt: new Date() } });
}

export async function setShared({ prisma }: Database, id: string, shared: boolean): Promise<void> {
  const accounts = prisma.providerAccount;
  const same = await accounts.findUniqueOrThrow({ where: { id }, select: { provider: true, account: true } });
  if (!shared && (await accounts.count({ where: same })) > 1) {
    throw new SetupRefusal('account_taken', 'Another merchant uses this account, so it stays shared.');
  }
  await accounts.update({ where: { id }, data: { shared } });
}

export function webhookAddress(publicUrl: string, { id, provider }: { id: string; provider: string }): string {
  return `${publicUrl}/api/webhooks/${provider}/${id}`;
}

async function seesChargeOf(
  { prisma }: Database,
  id: string,
  adapter: Adapter,
  { traits }: Provider,
): Promise<boolean> {
  // An id alone may be of our own making, for an attempt that never reached the provider.
  const knownThere = [{ amountTaken: { gt: 0 } }, { last4: { not: null } }];
  const charge = await prisma.operation.findFirst({
    where: { kind: 'charge', providerId: { not: null }, OR: knownThere, payment: { providerAccountId: id } },
    orderBy: { id: 'desc' },
    select: { providerId: true },
  });
  if (!charge) return false;
  const { kind } = await withDeadline(traits.deadlineMs, TIMED_OUT, (signal) => adapter.inspect(charge, signal));
  if (kind === 'activity' || kind === 'absent') return kind === 'activity';
  throw new SetupRefusal(
    'keys_not_placed',
    `Nothing was saved: the provider did not say whether these are new keys for ${id}.`,
  );
}
