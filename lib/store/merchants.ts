import { hash } from 'node:crypto';
import type { Mode } from '@/lib/domain/outcome';
import { encrypt } from '@/lib/platform/encryption';
import { newId, randomHex } from '@/lib/platform/ids';
import { SetupRefusal } from '@/lib/platform/setup-error';
import type { Database } from './database';
import type { ApiKey, Prisma } from './generated/client';

export interface NewMerchant {
  name: string;
  nameAr?: string;
  timeZone: string;
  supportEmail?: string;
  supportPhone?: string;
  provider: { name: string; account: string; credentials: unknown; shared?: boolean };
}

export async function createMerchant(
  { prisma }: Database,
  secret: string,
  { provider, ...profile }: NewMerchant,
): Promise<{ merchantId: string; providerAccountId: string }> {
  const merchantId = newId('mer');
  const providerAccountId = newId('acc');
  const credentials = encrypt(secret, providerAccountId, JSON.stringify(provider.credentials));
  const account = {
    id: providerAccountId,
    provider: provider.name,
    account: provider.account,
    shared: provider.shared,
    credentials,
  };
  await prisma.merchant.create({ data: { id: merchantId, ...profile, providerAccounts: { create: account } } });
  return { merchantId, providerAccountId };
}

/** A key is long and random, so a fast hash is enough: there is no dictionary to try. */
export function hashApiKey(key: string): string {
  return hash('sha256', key);
}

/** The last characters, by which a list or a log tells keys apart. */
export function hintOf(key: string): string {
  return key.slice(-4);
}

/** `key` is shown once. Only its hash is kept. */
export function newApiKey(mode: Mode): { key: string; row: Pick<ApiKey, 'id' | 'hash' | 'hint'> } {
  const key = `marra_${mode}_${randomHex()}${randomHex()}`;
  return { key, row: { id: newId('key'), hash: hashApiKey(key), hint: hintOf(key) } };
}

/** Returns the key. */
export async function createApiKey(
  { prisma }: Database,
  merchantId: string,
  mode: Mode,
  name?: string,
): Promise<string> {
  if ((await prisma.providerAccount.count({ where: { merchantId } })) === 0) {
    throw new SetupRefusal('no_account', 'Connect a provider first, with `marra provider connect`.');
  }
  const { key, row } = newApiKey(mode);
  await prisma.apiKey.create({ data: { ...row, merchantId, name } });
  return key;
}

/** The keys that are accepted now, those in the grace period of a rotation included. */
export function keyInUse(): Prisma.ApiKeyWhereInput {
  return { OR: [{ revokedAt: null }, { revokedAt: { gt: new Date() } }] };
}

/** What a merchant's customers may know of it. */
export interface MerchantProfile {
  name: string;
  nameAr: string | null;
  timeZone: string;
  supportEmail: string | null;
  supportPhone: string | null;
  /** `#rrggbb`, as it was picked. Draw with `brandPalette`, which keeps it legible. */
  brandColor: string | null;
  /** A path on our own origin. */
  logoUrl: string | null;
}

/** Never cached, so that a change shows at once in every process. */
export async function readMerchantProfile({ prisma }: Database, id: string): Promise<MerchantProfile> {
  const select = { name: true, nameAr: true, timeZone: true, supportEmail: true, supportPhone: true, brandColor: true };
  const { logo, ...profile } = await prisma.merchant.findUniqueOrThrow({
    where: { id },
    select: { ...select, logo: { select: { id: true } } },
  });
  return { ...profile, logoUrl: logo && `/api/logos/${logo.id}` };
}

export const CURRENT_ACCOUNT_FIRST: Prisma.ProviderAccountOrderByWithRelationInput[] = [
  { connectedAt: 'desc' },
  { id: 'desc' },
];

export interface KeyHolder {
  merchantId: string;
  /** Where the merchant's new payments go. */
  providerAccountId: string;
}

export async function findKeyHolder({ prisma }: Database, keyHash: string): Promise<KeyHolder | undefined> {
  const account = await prisma.providerAccount.findFirst({
    where: { merchant: { apiKeys: { some: { hash: keyHash, ...keyInUse() } } } },
    orderBy: CURRENT_ACCOUNT_FIRST,
    select: { id: true, merchantId: true },
  });
  return account ? { merchantId: account.merchantId, providerAccountId: account.id } : undefined;
}

export type NamedMerchant = { id: string } & Pick<MerchantProfile, 'name' | 'nameAr' | 'timeZone'>;

export function listMerchants({ prisma }: Database): Promise<NamedMerchant[]> {
  const select = { id: true, name: true, nameAr: true, timeZone: true };
  return prisma.merchant.findMany({ select, orderBy: [{ name: 'asc' }, { id: 'asc' }] });
}
