import fc from 'fast-check';
import { expect, test } from 'vitest';
import { referenceFrom } from '@/lib/domain/reference';
import { nearReferences } from './near-references';

const references = fc.stringMatching(/^\d{11}$/).map(referenceFrom);

test('any one slip leads back to the reference, among a few others', () => {
  fc.assert(
    fc.property(references, fc.nat(11), fc.nat(9), (reference, at, digit) => {
      const digits = [...reference];
      const slips = [
        digits.with(at, String(digit)),
        digits.toSpliced(at, 1),
        digits.toSpliced(at, 0, String(digit)),
        digits.toSpliced(at, 2, ...digits.slice(at, at + 2).reverse()),
        reference.match(/.../g).reverse(),
      ];
      for (const typed of slips.map((slip) => slip.join('')).filter((slip) => slip !== reference)) {
        const near = [...nearReferences(typed).keys()];
        expect(near).toContain(reference);
        expect(near.length).toBeLessThan(25);
      }
    }),
    { seed: 1, numRuns: 100 },
  );
});

test('digits that are more than one slip away lead nowhere', () => {
  expect(nearReferences('4821730591').size).toBe(0);
});
