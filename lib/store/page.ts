export interface PageOf<Item> {
  items: Item[];
  nextCursor: string | null;
}

/** Cuts a page from rows that were read with one to spare, which tells whether there are more. */
export function pageOf<Item extends { id: string }>(rows: Item[], limit: number): PageOf<Item> {
  const items = rows.slice(0, limit);
  return { items, nextCursor: rows.length > limit ? (items.at(-1)?.id ?? null) : null };
}
