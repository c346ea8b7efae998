import fc from 'fast-check';
import { expect, test } from 'vitest';
import { groupReference, parseReference, referenceFrom } from './reference';

const references = fc.stringMatching(/^\d{11}$/).map(referenceFrom);
const seeded = { seed: 1, numRuns: 500 };

test('the check digit is Damm’s', () => {
  expect(referenceFrom('572')).toBe('5724');
});

test('any one wrong digit is caught', () => {
  const property = fc.property(references, fc.nat(11), fc.integer({ min: 1, max: 9 }), (reference, at, by) => {
    const typed = [...reference].with(at, String((Number(reference[at]) + by) % 10)).join('');
    expect(parseReference(typed).kind).toBe('mistyped');
  });
  fc.assert(property, seeded);
});

test('any swap of neighbours is caught', () => {
  const property = fc.property(references, fc.nat(10), (reference, at) => {
    fc.pre(reference[at] !== reference[at + 1]);
    const typed = reference.slice(0, at) + reference[at + 1] + reference[at] + reference.slice(at + 2);
    expect(parseReference(typed).kind).toBe('mistyped');
  });
  fc.assert(property, seeded);
});

test('a reference is read however it is spaced, and in any script', () => {
  const reference = referenceFrom('48217305916');
  const inScript = (zero: number) =>
    groupReference(reference).replace(/\d/g, (digit) => String.fromCharCode(zero + Number(digit)));
  const grouped = groupReference(reference);
  expect(grouped).toMatch(/^482 173 059 16\d$/);
  for (const typed of [
    grouped,
    grouped.replaceAll(' ', '-'),
    `\u2066${grouped}\u2069 `,
    inScript(0x660),
    inScript(0x6f0),
  ]) {
    expect(parseReference(typed)).toEqual({ kind: 'valid', reference });
  }
  expect(parseReference('482 173').kind).toBe('wrong_length');
  expect(parseReference('pay_1').kind).toBe('not_digits');
});
