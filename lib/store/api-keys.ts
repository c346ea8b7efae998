import { MINUTE_MS } from '@/lib/domain/limits';
import type { Mode } from '@/lib/domain/outcome';
import { after } from '@/lib/domain/schedule';
import { SetupRefusal } from '@/lib/platform/setup-error';
import type { Database } from './database';
import type { ApiKey } from './generated/client';
import { keyInUse, newApiKey } from './merchants';

const LAST_USE_PRECISION_MS = MINUTE_MS;
const MAX_ENDED_KEYS_LISTED = 10;

export type ListedKey = Omit<ApiKey, 'hash'>;

/** Newest first: every key in use, and the last few that ended. */
export async function listApiKeys(
  { prisma }: Database,
  merchantId: string,
): Promise<{ inUse: ListedKey[]; ended: ListedKey[] }> {
  const omit = { hash: true } as const;
  const inUse = await prisma.apiKey.findMany({ where: { merchantId, ...keyInUse() }, omit, orderBy: { id: 'desc' } });
  const ended = await prisma.apiKey.findMany({
    where: { merchantId, id: { notIn: inUse.map(({ id }) => id) }, revokedAt: { not: null } },
    omit,
    orderBy: { revokedAt: 'desc' },
    take: MAX_ENDED_KEYS_LISTED,
  });
  return { inUse, ended };
}

/** Also cuts a rotation's grace period short. */
export async function revokeApiKey({ prisma }: Database, id: string): Promise<ListedKey> {
  const where = { id, ...keyInUse() };
  const [revoked] = await prisma.apiKey.updateManyAndReturn({ where, data: { revokedAt: new Date() } });
  if (!revoked) throw new SetupRefusal('key_ended', 'No key in use has that id. See `marra merchant list`.');
  return revoked;
}

/** Gives the key's successor, and ends the key itself after `graceMs`. A key is rotated only once. */
export function rotateApiKey(
  { prisma }: Database,
  id: string,
  mode: Mode,
  graceMs: number,
): Promise<{ key: string; old: ListedKey }> {
  return prisma.$transaction(async ({ apiKey }) => {
    const revokedAt = after(new Date(), graceMs);
    const [old] = await apiKey.updateManyAndReturn({ where: { id, revokedAt: null }, data: { revokedAt } });
    if (!old) throw new SetupRefusal('key_ended', 'That key has been revoked or rotated already.');
    const { merchantId, name } = old;
    const { key, row } = newApiKey(mode);
    await apiKey.create({ data: { ...row, merchantId, name } });
    return { key, old };
  });
}

export async function noteKeyUse({ prisma }: Database, hash: string): Promise<void> {
  const now = new Date();
  const isStale = [{ lastUsedAt: null }, { lastUsedAt: { lt: after(now, -LAST_USE_PRECISION_MS) } }];
  await prisma.apiKey.updateMany({ where: { hash, OR: isStale }, data: { lastUsedAt: now } });
}
