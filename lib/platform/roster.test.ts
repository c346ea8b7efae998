import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Roster } from './roster';

test('it holds what a set would, in whatever order and however often items leave', () => {
  const steps = fc.array(fc.option(fc.nat(), { freq: 2 }), { maxLength: 200, size: 'max' });
  const property = fc.property(steps, (leavers) => {
    const roster = new Roster<number>();
    const expected = new Set<number>();
    const exits: (() => boolean)[] = [];
    for (const leaver of leavers) {
      if (leaver === null || exits.length === 0) {
        expected.add(exits.length);
        exits.push(roster.add(exits.length));
      } else {
        const item = leaver % exits.length;
        expect(exits[item]()).toBe(expected.delete(item));
      }
      expect(roster.list().sort()).toEqual([...expected].sort());
    }
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});
