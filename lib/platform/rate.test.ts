import { expect, test } from 'vitest';
import { Rate } from './rate';

test('a rate allows its burst, refills by the clock up to that burst, and keeps names apart', () => {
  let now = 0;
  const rate = new Rate(2, 5, () => now);
  const allowed = (name: string) => Array.from({ length: 20 }, () => rate.take(name)).filter(Boolean).length;

  expect([allowed('a'), rate.isSpent('a'), allowed('b')]).toEqual([5, true, 5]);
  now += 1_500;
  expect([rate.isSpent('a'), allowed('a')]).toEqual([false, 3]);
  now += 3_600_000;
  expect(allowed('a')).toBe(5);
});
