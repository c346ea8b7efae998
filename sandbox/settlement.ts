import { randomUUID } from 'node:crypto';
import { stringify } from 'csv-stringify/sync';
import type { Page } from './history';
import { inMajorUnits } from './money';
import type { SettlementEntry } from './records';
import { Refusal } from './refusal';
import type { PageRequest } from './requests';
import type { Store } from './store';

const COLUMNS = ['id', 'type', 'source', 'charge', 'reference', 'currency', 'amount', 'fee', 'vat', 'at'];

export const PLANTS = ['settle_never', 'settle_late', 'settle_twice', 'settle_other_amount'] as const;

/** Makes the settlement of the reference's newest movement differ from it. Gives the line's id. */
export function plant(store: Store, type: (typeof PLANTS)[number], reference: string): string {
  const line = store.settlements.list(reference).at(-1);
  if (!line) throw new Refusal(404, 'nothing_to_act_on');
  const another = { ...line, id: `stl_${randomUUID()}`, at: store.settlements.nextTime(), withheld: false };
  if (type === 'settle_late' && !line.withheld) throw new Refusal(409, 'not_possible_now');
  const settlement = {
    settle_never: { ...line, withheld: true },
    settle_late: another,
    settle_twice: another,
    settle_other_amount: { ...line, amount: line.amount + Math.sign(line.amount) },
  }[type];
  store.commit({ settlement });
  return settlement.id;
}

/** Pays out all that the account holds in one currency. */
export function payOut(store: Store, { account, currency }: { account: string; currency: string }): string {
  const balance = store.settlements
    .list()
    .filter((line) => line.account === account && line.currency === currency && !line.withheld)
    .reduce((sum, { amount, fee, vat }) => sum + amount - fee - vat, 0);
  if (balance <= 0) throw new Refusal(409, 'not_possible_now');
  const id = `po_${randomUUID()}`;
  const names = { id: `stl_${id}`, type: 'payout', source: id, charge: null, reference: id, account } as const;
  const at = store.settlements.nextTime();
  store.commit({ settlement: { ...names, currency, amount: -balance, fee: 0, vat: 0, at } });
  return id;
}

export function settlementPage(store: Store, account: string, request: PageRequest): Page<SettlementEntry> {
  const page = store.settlements.page(account, request);
  return { ...page, data: page.data.filter(({ withheld }) => !withheld) };
}

/** The period as CSV, with amounts in major units. */
export function settlementCsv(store: Store, account: string, period: PageRequest): string {
  let csv = stringify([COLUMNS]);
  for (let cursor: string | null = '0'; cursor !== null; ) {
    const page = settlementPage(store, account, { ...period, cursor: Number(cursor) });
    const rows = page.data.map((line) => {
      const [amount, fee, vat] = [line.amount, line.fee, line.vat].map((minor) => inMajorUnits(minor, line.currency));
      return { ...line, amount, fee, vat };
    });
    csv += stringify(rows, { columns: COLUMNS });
    cursor = page.next_cursor;
  }
  return csv;
}
