import type { PageRequest } from './requests';

const PAGE_SIZE = 500;

interface Entry {
  account: string;
  reference: string;
  /** An ISO time in UTC, so that text and time sort alike. */
  at: string;
}

export interface Page<Item> {
  data: Item[];
  next_cursor: string | null;
}

export function append<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** Entries in the order of their times, found by reference or by period without a scan. */
export class History<Item extends Entry> {
  readonly #all: Item[] = [];
  readonly #byReference = new Map<string, Item[]>();
  readonly #byAccount = new Map<string, Item[]>();

  /** The time for the next entry. It never goes back, even if the clock does. */
  nextTime(): string {
    const latest = new Date(this.#all.at(-1)?.at ?? 0);
    return new Date(Math.max(Date.now(), latest.getTime())).toISOString();
  }

  add(item: Item): void {
    this.#all.push(item);
    append(this.#byReference, item.reference, item);
    append(this.#byAccount, item.account, item);
  }

  list(reference?: string): readonly Item[] {
    return reference === undefined ? this.#all : (this.#byReference.get(reference) ?? []);
  }

  /** A cursor is a place in the account's list, which only ever grows at its end. */
  page(account: string, { from, to, cursor = 0 }: PageRequest): Page<Item> {
    const items = this.#byAccount.get(account) ?? [];
    const start = Math.max(cursor, countBefore(items, from));
    const periodEnd = countBefore(items, to);
    const end = Math.min(start + PAGE_SIZE, periodEnd);
    return { data: items.slice(start, end), next_cursor: end < periodEnd ? String(end) : null };
  }
}

function countBefore(entries: Entry[], time: string): number {
  let low = 0;
  let high = entries.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((entries[middle] as Entry).at < time) low = middle + 1;
    else high = middle;
  }
  return low;
}
