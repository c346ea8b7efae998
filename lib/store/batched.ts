export interface BatchOptions<Item> {
  maxSize: number;
  /** Batches under way at once. Items gather only while all of these are busy, so a lone one waits for nobody. */
  maxRunning: number;
  /** The pause after each batch, for callers who are in no hurry. */
  restMs?: number;
  /** Two items that share one of these names never share a batch. */
  claims?: (item: Item) => string[];
}

/** Far above what the requests in flight can ask for. It bounds memory while the database does not answer. */
const MAX_WAITING = 100_000;

interface Waiting<Item, Result> {
  item: Item;
  resolve(result: Result | Promise<Result>): void;
}

/**
 * Lets concurrent callers share one statement. `run` answers with one result for each item, in
 * order. An item may be answered with a promise of its own, so that it can fail alone.
 */
export function batched<Item, Result>(
  run: (items: Item[]) => Promise<(Result | Promise<Result>)[]>,
  { maxSize, maxRunning, restMs, claims }: BatchOptions<Item>,
): (item: Item) => Promise<Result> {
  let queue: Waiting<Item, Result>[] = [];
  let running = 0;

  function takeBatch(): Waiting<Item, Result>[] {
    const claimed = new Set<string>();
    const batch: Waiting<Item, Result>[] = [];
    queue = queue.filter((waiting) => {
      if (batch.length === maxSize) return true;
      const names = claims?.(waiting.item) ?? [];
      if (names.some((name) => claimed.has(name))) return true;
      for (const name of names) claimed.add(name);
      batch.push(waiting);
      return false;
    });
    return batch;
  }

  async function runUntilEmpty(): Promise<void> {
    for (let batch = takeBatch(); batch.length > 0; batch = takeBatch()) {
      const results = run(batch.map((waiting) => waiting.item));
      batch.forEach((waiting, index) => {
        waiting.resolve(results.then((all) => all[index] as Result));
      });
      await results.catch(() => undefined);
      if (restMs) await new Promise((resolve) => setTimeout(resolve, restMs));
    }
    running -= 1;
  }

  return (item) =>
    new Promise((resolve) => {
      if (queue.length >= MAX_WAITING) throw new Error('Too many are waiting for the database');
      // One turn of the event loop gathers the requests that arrived together.
      const isFirstWaiting = queue.push({ item, resolve }) === 1;
      if (running === 0 || (isFirstWaiting && running < maxRunning)) {
        running += 1;
        setImmediate(runUntilEmpty);
      }
    });
}
