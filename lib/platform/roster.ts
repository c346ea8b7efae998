interface Entry<Item> {
  item: Item;
  place: number;
}

/**
 * Who is here now, for things that come and go by the thousand a second. A `Set` would do, but V8 links each table
 * that it outgrows to the next, and that chain keeps every past member alive until a full collection.
 */
export class Roster<Item> {
  private readonly entries: Entry<Item>[] = [];

  /** Returns what takes the item off again, and says whether it was still on. */
  add(item: Item): () => boolean {
    const entry = { item, place: this.entries.length };
    this.entries.push(entry);
    return () => {
      if (this.entries[entry.place] !== entry) return false;
      const last = this.entries.pop() as Entry<Item>;
      last.place = entry.place;
      if (last !== entry) this.entries[last.place] = last;
      return true;
    };
  }

  /** A copy, in no order. */
  list(): Item[] {
    return this.entries.map(({ item }) => item);
  }
}
