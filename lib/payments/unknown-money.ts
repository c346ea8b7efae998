import type { Movement } from '@/lib/domain/ledger';
import { openAccountCase } from '@/lib/store/cases';
import type { Account } from './accounts';
import type { Engine } from './engine';

/** For a movement that the provider confirms and no payment explains. Whoever sees it again opens nothing. */
export function openUnknownMoneyCase(
  engine: Engine,
  { id, merchantId, provider }: Pick<Account, 'id' | 'merchantId' | 'provider'>,
  { kind, providerId, amount, currency }: Movement,
): Promise<void> {
  return openAccountCase(engine.database, {
    merchantId,
    kind: 'unknown_money',
    subject: `${id} ${kind} ${providerId}`,
    detail: { provider, account: id, movement: kind, providerId, amount, currency },
    owner: engine.caseOwner,
    openedAt: engine.now(),
  });
}
