import { IANAZone } from 'luxon';
import { z } from 'zod';
import { email, phone, text } from '@/lib/contract/requests';
import { newId } from '@/lib/platform/ids';
import type { Database } from '@/lib/store/database';
import { CURRENT_ACCOUNT_FIRST, type NamedMerchant } from '@/lib/store/merchants';
import { type Actor, logStaffAction } from './staff-log';

const MAX_NAME_CHARS = 100;

/** On one line, as it goes into titles and the subjects of mail. */
export const displayName = text(MAX_NAME_CHARS)
  .overwrite((value) => value.replace(/[\s\p{Cc}]+/gu, ' ').trim())
  .min(1);

export const merchantDetails = z.object({
  name: displayName,
  nameAr: displayName.nullish(),
  timeZone: z.string().refine(IANAZone.isValidZone, 'Must be a time zone, such as Asia/Riyadh'),
  supportEmail: email.nullish(),
  supportPhone: phone.nullish(),
});

export type MerchantDetails = z.infer<typeof merchantDetails>;

/** Returns its id. It takes no payment until a provider is connected. */
export function insertMerchant(database: Database, by: Actor, details: MerchantDetails): Promise<string> {
  return database.prisma.$transaction(async (prisma) => {
    const { id: merchantId } = await prisma.merchant.create({ data: { id: newId('mer'), ...details } });
    await logStaffAction({ prisma }, by, 'merchant.created', { merchantId });
    return merchantId;
  });
}

export function updateMerchant(database: Database, by: Actor, id: string, details: MerchantDetails): Promise<void> {
  return database.prisma.$transaction(async (prisma) => {
    await prisma.merchant.update({ where: { id }, data: details });
    await logStaffAction({ prisma }, by, 'merchant.updated', { merchantId: id });
  });
}

/** Each with the account that its new payments use, if it has one. */
export async function listMerchantsWithProvider({
  prisma,
}: Database): Promise<(NamedMerchant & { account?: { provider: string } })[]> {
  const providerAccounts = { orderBy: CURRENT_ACCOUNT_FIRST, take: 1, select: { provider: true } };
  const merchants = await prisma.merchant.findMany({
    select: { id: true, name: true, nameAr: true, timeZone: true, providerAccounts },
    orderBy: [{ name: 'asc' }, { id: 'asc' }],
  });
  return merchants.map(({ providerAccounts: [account], ...merchant }) => ({ ...merchant, account }));
}
