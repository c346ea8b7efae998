import fc from 'fast-check';

/** Every property test of bad input draws the same values on every run. Set `FUZZ_SEED` and `FUZZ_TIMES` to go further. */
export function seeded(runs: number, offset = 0) {
  return { seed: Number(process.env.FUZZ_SEED ?? 1) + offset, numRuns: runs * Number(process.env.FUZZ_TIMES ?? 1) };
}

const PIECES = [
  ...['', ' ', '\0', '\ud800', '\udc00', '\u202e', '\ufeff', '\r\n', '\t', '"', "'", '\\', '%', '%00', '<b>', '=1+1'],
  ...['-', '.', ',', '/', ':', '0', '9', '00', '-0', '1e309', '٣', '۴', '٫', '𝟘', 'İ', 'ﷺ', '😀', '__proto__'],
];

export const hostileText = fc.oneof(
  { weight: 5, arbitrary: fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 6 }) },
  { weight: 2, arbitrary: fc.string({ unit: 'binary' }) },
  fc
    .tuple(fc.constantFrom('9', '1 ', 'a', '١', '1,'), fc.constantFrom(41, 256, 2_001))
    .map(([one, count]) => one.repeat(count)),
);

/** A good text with a stretch of it cut out or replaced. */
export function damaged(good: fc.Arbitrary<string>) {
  return fc
    .tuple(good, fc.nat(), fc.nat(3), hostileText)
    .map(
      ([text, at, cut, put]) =>
        text.slice(0, at % (text.length + 1)) + put + text.slice((at % (text.length + 1)) + cut),
    );
}

/** As JSON text, since `JSON.stringify` cannot write most of these. */
const hostileJson = fc.oneof(
  { weight: 3, arbitrary: hostileText.map((text) => JSON.stringify(text)) },
  {
    weight: 3,
    arbitrary: fc.constantFrom(
      ...['null', 'true', '[]', '{}', '-0', '0', '-1', '0.5', '1e-400', '1e400', '-1e400', '2147483648'],
      ...[
        '9007199254740993',
        '1'.repeat(400),
        '{"__proto__":{"a":1}}',
        '{"toString":1,"valueOf":1}',
        '{"\\u0000":"a"}',
      ],
      ...['['.repeat(4_000) + ']'.repeat(4_000), `${'{"a":'.repeat(30_000)}1${'}'.repeat(30_000)}`],
    ),
  },
  fc.json({ maxDepth: 2 }),
);

/** Every object or array in a value, with each of its keys. */
function slotsOf(value: unknown): [Record<string, unknown>, string][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => [[value, key], ...slotsOf(inner)]);
}

const HOLE = 'a hole to be filled';

/** The JSON of a good value, with one of its parts dropped, lengthened, replaced or given a neighbour. */
export function mutatedJson(good: fc.Arbitrary<unknown>) {
  const ways = fc.constantFrom('drop', 'lengthen', 'replace', 'replace', 'repeat', '__proto__', 'constructor');
  return fc.tuple(good, fc.nat(), ways, hostileText, hostileJson).map(([value, at, way, text, json]) => {
    const root = { value: JSON.parse(JSON.stringify(value)) };
    const slots = slotsOf(root);
    const [parent, key] = slots[at % slots.length];
    const old = parent[key];
    parent[key] = way === 'drop' ? undefined : way === 'lengthen' && typeof old === 'string' ? old + text : HOLE;
    const neighbour = way === 'repeat' ? key : way;
    const filling = ['replace', 'lengthen'].includes(way) ? json : `${JSON.stringify(old)},"${neighbour}":${json}`;
    return (JSON.stringify(root.value) ?? '').replace(`"${HOLE}"`, () => filling);
  });
}
