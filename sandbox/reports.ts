import type { Page } from './history';
import { presentIdentity, type Resource } from './present';
import type { Charge, Dispute, Movement } from './records';
import type { PageRequest } from './requests';
import type { Store } from './store';

type Listed = (Movement | Dispute) & { external_id?: string };

/** All that has become of one charge. */
export function activityOf(store: Store, charge: Charge): Resource & { movements: Movement[]; disputes: Dispute[] } {
  const isOfCharge = (entry: Movement | Dispute): boolean => entry.charge === charge.id;
  return {
    ...presentIdentity(charge, 'charge', charge.status),
    movements: store.movements.list(charge.reference).filter(isOfCharge),
    disputes: store.disputes.list(charge.reference).filter(isOfCharge),
  };
}

export function pageOf(
  store: Store,
  list: 'movements' | 'disputes',
  account: string,
  request: PageRequest,
): Page<Listed> {
  const page = store[list].page(account, request);
  return { ...page, data: page.data.map((item) => ({ ...item, external_id: store.charge(item).externalId })) };
}

export function chargesPage(store: Store, account: string, request: PageRequest): Page<object> {
  const page = store.charges.page(account, request);
  const data = page.data.map(({ id, reference, externalId, amount, currency, capture, at }) => {
    return { id, reference, external_id: externalId, amount, currency, capture, at };
  });
  return { ...page, data };
}
