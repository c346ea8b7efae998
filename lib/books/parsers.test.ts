import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { damaged, hostileText, seeded } from '@/e2e/support/hostile';
import { testFolder } from '@/e2e/support/postgres';
import { CURRENCIES, CURRENCY_DECIMALS, MAX_AMOUNT } from '@/lib/domain/money';
import { groupReference, parseReference, referenceFrom } from '@/lib/domain/reference';
import { readTypedAmount } from '@/lib/domain/typed-amount';
import { PROVIDERS } from '@/lib/providers/registry';
import { readSpokenDigits } from '@/lib/support/spoken-digits';
import { readAmount, readStoredAmount } from './settlement/amounts';
import { readSettlementFile } from './settlement/file';
import { ImportRefusal } from './settlement/refusal';
import { readTime } from './settlement/times';
import { readPeriod } from './statement/period';

const check = (property: Parameters<typeof fc.assert>[0], runs = 1_000) => fc.assert(property, seeded(runs));
const inArabic = (text: string) => text.replace(/\d/g, (digit) => '٠١٢٣٤٥٦٧٨٩'[digit]).replace('.', '٫');

const money = fc
  .tuple(fc.integer({ min: 1, max: MAX_AMOUNT }), fc.constantFrom(...CURRENCIES))
  .map(([minor, currency]) => {
    const decimals = CURRENCY_DECIMALS[currency];
    const digits = String(minor).padStart(decimals + 1, '0');
    const written = decimals === 0 ? digits : `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`;
    return { minor, currency, decimals, written };
  });
const references = fc.stringMatching(/^[1-9]\d{10}$/).map(referenceFrom);
const times = fc.date({ min: new Date('2000-01-02'), max: new Date('2099-12-30'), noInvalidDate: true });
const isoTimes = times.map((time) => time.toISOString());

test('every amount is read back exactly, as it is typed, exported or held in a workbook', () =>
  check(
    fc.property(money, ({ minor, currency, decimals, written }) => {
      expect([
        readTypedAmount(written, currency),
        readTypedAmount(` ${inArabic(written)}`, currency),
        readAmount(`${currency} ${written}`, currency, decimals).point,
        readAmount(`(${written.replace('.', ',')})`, currency, decimals).comma,
        readStoredAmount(Number(written).toPrecision(17), decimals),
        readStoredAmount(Number(written).toExponential(), decimals),
      ]).toEqual([minor, minor, minor, -minor, minor, minor]);
    }),
  ));

test('no text is read as a fraction of a minor unit, a negative zero or an amount past the limit', () =>
  check(
    fc.property(money, damaged(money.map(({ written }) => written)), ({ currency, decimals }, text) => {
      const { point, comma } = readAmount(text, currency, decimals);
      const readings = [readTypedAmount(text, currency), point, comma, readStoredAmount(text, decimals)];
      for (const amount of readings.filter((reading) => typeof reading === 'number' && !Number.isNaN(reading))) {
        expect(Number.isInteger(amount) && Math.abs(amount) <= MAX_AMOUNT && !Object.is(amount, -0)).toBe(true);
      }
    }),
  ));

test('a reference is read in any digits, and no text gives one that fails its check', () =>
  check(
    fc.property(references, damaged(references), (reference, text) => {
      const said = inArabic(groupReference(reference));
      expect([parseReference(said), readSpokenDigits(said)]).toEqual([{ kind: 'valid', reference }, reference]);
      const parsed = parseReference(text);
      if (parsed.kind === 'valid') expect(parsed.reference).toBe(referenceFrom(parsed.reference.slice(0, 11)));
      expect(readSpokenDigits(text) ?? '').toMatch(/^\d*$/);
    }),
  ));

test('every time is read back exactly, in any zone that exists and in no other', () =>
  check(
    fc.property(times, fc.integer({ min: -99, max: 99 }), fc.nat(99), (time, hours, minutes) => {
      const offset = (hours < 0 ? -1 : 1) * (Math.abs(hours) * 60 + minutes);
      const zone = `${hours < 0 ? '-' : '+'}${[Math.abs(hours), minutes].map((part) => String(part).padStart(2, '0')).join(':')}`;
      const { readings } = readTime(time.toISOString().replace('Z', zone));
      const exists = Math.abs(hours) <= 14 && minutes < 60;
      expect(readings.dmy).toBe(exists ? time.getTime() - offset * 60_000 : undefined);
    }),
  ));

test('a date with no separators is read only if it has all eight digits', () =>
  check(
    fc.property(fc.stringMatching(/^20[0-9]{2}[01][0-9][0-3]?$/), (text) => {
      expect(readTime(text).readings.dmy).toBeUndefined();
    }),
    100,
  ));

test('any period is refused by name, or runs forwards between times that can be stored', () => {
  const days = fc.oneof(
    isoTimes.map((time) => time.slice(0, 10)),
    fc.constantFrom('9999-12-31', '0000-01-01', '1970-01-01', '2027-02-29'),
  );
  const typed = fc.oneof(days, damaged(days));
  const requests = fc.oneof(
    fc.record({ from: typed, to: typed }, { requiredKeys: [] }),
    typed.map((day) => ({ from: day, to: day })),
    typed.map((day) => ({ month: day.slice(0, -3) })),
  );
  const zones = fc.constantFrom('Asia/Riyadh', 'Africa/Cairo', 'America/Havana', 'Pacific/Kiritimati');
  let accepted = 0;
  check(
    fc.property(requests, zones, (request, zone) => {
      const period = readPeriod(request, zone, new Date('2027-01-15'));
      if (typeof period === 'string') return;
      accepted++;
      expect(period.startsAt < period.endsAt && period.endsAt < period.finalAt).toBe(true);
      expect(period.finalAt.toISOString()).toMatch(/^\d{4}-/);
    }),
    300,
  );
  expect(accepted).toBeGreaterThan(0);
});

function goodCell(column: string) {
  if (/currency/.test(column)) return 'SAR';
  if (/^at$|date|created/.test(column)) return '2027-02-13T09:00:00Z';
  if (/type|category/.test(column)) return 'refund';
  if (/fee|vat|tax/.test(column)) return '0.00';
  return /amount|gross|net/.test(column) ? '12.50' : 'id_1';
}

test.each(Object.entries(PROVIDERS))(
  'a damaged export of %s is refused, or gives lines fit to store',
  async (_, provider) => {
    const { settlementFormat: format } = provider;
    const columns = format.columns.map((column) => [column].flat()[0]);
    const good = columns.map(goodCell);
    const withCell = fc
      .tuple(fc.nat(good.length - 1), fc.boolean())
      .chain(([at, isWhole]) =>
        (isWhole ? hostileText : damaged(fc.constant(good[at]))).map((cell) =>
          good.with(at, `"${cell.replaceAll('"', '""')}"`),
        ),
      );
    const files = fc.oneof(
      withCell.map((row) => `${columns}\n${row}\n`),
      damaged(fc.constant(`${columns}\n${good}\n`)),
      fc.uint8Array({ maxLength: 200 }).map((bytes) => Buffer.concat([Buffer.from('PK\x03\x04'), bytes])),
    );
    const path = join(testFolder(), 'export');
    const counts = { lines: 0, refusals: 0 };

    await check(
      fc.asyncProperty(files, async (file) => {
        writeFileSync(path, file);
        const lines = [];
        try {
          for await (const batch of readSettlementFile(path, format, { units: 'major', timeZone: 'UTC' }))
            lines.push(...batch);
        } catch (error) {
          if (!(error instanceof ImportRefusal)) throw error;
          counts.refusals++;
        }
        counts.lines += lines.length;
        for (const value of lines.flatMap(Object.values)) {
          if (typeof value === 'string') expect(value.isWellFormed() && !value.includes('\0')).toBe(true);
          if (typeof value === 'number' || value instanceof Date)
            expect(Number.isSafeInteger(Number(value))).toBe(true);
        }
      }),
      300,
    );
    expect(Math.min(counts.lines, counts.refusals)).toBeGreaterThan(0);
  },
);
