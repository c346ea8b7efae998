import type { Case } from '@/lib/domain/case';
import { newId } from '@/lib/platform/ids';
import type { Database } from './database';

export type AccountCase = Pick<Case, 'merchantId' | 'kind' | 'subject' | 'detail' | 'owner' | 'openedAt'>;

/** For trouble that is no payment's. A payment's cases are opened by `decide`. A subject seen again opens nothing. */
export async function openAccountCase({ prisma }: Database, opened: AccountCase): Promise<void> {
  await prisma.case.createMany({ data: { id: newId('case'), ...opened }, skipDuplicates: true });
}
