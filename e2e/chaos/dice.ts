import { hash } from 'node:crypto';

export type Dice = ReturnType<typeof dice>;

/** Choices that follow from a seed and a name alone, whatever else has been drawn. */
export function dice(seed: number, name: string) {
  let rolls = 0;
  const next = () => hash('sha1', `${seed} ${name} ${rolls++}`, 'buffer').readUInt32BE() / 2 ** 32;
  return {
    chance: (share: number) => next() < share,
    between: (least: number, most: number) => least + Math.floor(next() * (most - least + 1)),
    pick: <Item>(items: readonly Item[]) => items[Math.floor(next() * items.length)],
    shuffled: <Item>(items: readonly Item[]) =>
      items
        .map((item) => ({ item, place: next() }))
        .sort((a, b) => a.place - b.place)
        .map(({ item }) => item),
  };
}
