import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { brandPalette, contrast } from './brand-color';

const css = readFileSync('lib/ui/base.css', 'utf8');
const GROUNDS = ['#ffffff', ...(css.match(/(?<=--color-(page|\w+-soft): )#\w{6}/g) ?? [])];
const color = fc.nat(0xffffff).map((value) => `#${value.toString(16).padStart(6, '0')}`);

test('contrast is WCAG’s', () => {
  expect(contrast('#000000', '#ffffff')).toBeCloseTo(21);
  expect(contrast('#ffffff', '#767676')).toBeCloseTo(4.54);
});

test('whatever is picked, the accents are legible on every ground', () => {
  expect(GROUNDS.length).toBeGreaterThan(5);
  const isLegible = (picked: string) => {
    const { '--color-accent-soft': soft, ...inks } = brandPalette(picked);
    return Object.values(inks).every((ink) => [soft, ...GROUNDS].every((ground) => contrast(ink, ground) >= 4.5));
  };
  fc.assert(fc.property(color, isLegible), {
    seed: 1,
    numRuns: 2_000,
    examples: [['#ffffff'], ['#000000'], ['#ffff00']],
  });
});

test('a colour that is legible already is used as it is', () => {
  expect(brandPalette('#0b5d52')['--color-accent']).toBe('#0b5d52');
});
