import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Turnstile } from './turnstile';

/** Sends a crowd at once, and gives who got through in each turn. */
async function turnsOf(turnstile: Turnstile, crowd: number) {
  const through: number[] = [];
  for (let person = 0; person < crowd; person++)
    void Promise.resolve(turnstile.pass()).then(() => through.push(person));
  await Promise.resolve();
  const turns = [through.splice(0)];
  while (turns.flat().length < crowd) turns.push((await nextTurn(through)).splice(0));
  return turns;
}

test('a crowd goes through a few in each turn, in order, and nobody waits once it is gone', async () => {
  const turnstile = new Turnstile(2);
  expect(await turnsOf(turnstile, 5)).toEqual([[0, 1], [2, 3], [4]]);

  await nextTurn();
  expect(await turnsOf(turnstile, 2)).toEqual([[0, 1]]);
});

test('a long line moves faster', async () => {
  const turns = await turnsOf(new Turnstile(2), 6_402);

  expect(turns.slice(0, 2).map(({ length }) => length)).toEqual([2, 100]);
});
