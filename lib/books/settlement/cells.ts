import { DateTime, IANAZone } from 'luxon';
import { z } from 'zod';
import { normalizeDigits } from '@/lib/domain/digits';
import { SECOND_MS } from '@/lib/domain/limits';
import { CURRENCY_DECIMALS, type Currency } from '@/lib/domain/money';
import type { FileRow } from '@/lib/providers/settlement-format';
import { type Readings, readAmount, readStoredAmount } from './amounts';
import { ImportRefusal, type RefusalCode } from './refusal';
import { type Cell, type Row, StoredNumber } from './rows';
import { readTime } from './times';

/** What a file may leave open. */
export const notationSchema = z.object({
  decimal: z.enum(['point', 'comma']).optional(),
  dateOrder: z.enum(['dmy', 'mdy']).optional(),
  units: z.enum(['major', 'minor']).optional(),
  timeZone: z.string().refine(IANAZone.isValidZone, 'Expected a time zone such as Asia/Riyadh').optional(),
});

export type Notation = z.infer<typeof notationSchema>;

export const CONVENTIONS = { decimal: ['point', 'comma'], dateOrder: ['dmy', 'mdy'] } as const;

export type Convention = keyof typeof CONVENTIONS;

const MAX_CELL_CHARS = 255;
const MAX_QUOTED_CHARS = 60;

export function textOf(cell: Cell): string {
  const text = String(cell ?? '');
  return (/[^ -~]/.test(text) ? normalizeDigits(text.normalize('NFKC')) : text).trim();
}

/** Reads the cells of one row at a time. The first that can be read in only one way settles `notation` for the rest. */
export class Cells implements FileRow {
  row: Row = [];
  /** As a spreadsheet numbers it. */
  number = 0;

  constructor(
    private readonly places: Map<string, number>,
    private readonly notation: Notation,
    /** Whether it only looks for what settles the notation, and so passes over what is ambiguous. */
    private readonly isScout: boolean,
  ) {}

  has(column: string): boolean {
    return this.places.has(column);
  }

  text(column: string): string | null {
    const text = textOf(this.cell(column));
    if (text.length > MAX_CELL_CHARS || /\p{Cc}/u.test(text)) this.refuse('bad_text', column);
    return text || null;
  }

  required(column: string): string {
    return this.text(column) ?? this.refuse('empty', column);
  }

  currency(column: string): string {
    const code = this.required(column).toUpperCase();
    return Object.hasOwn(CURRENCY_DECIMALS, code) ? code : this.refuse('bad_currency', column);
  }

  money(column: string, currency: string): number {
    const decimals = this.notation.units === 'minor' ? 0 : CURRENCY_DECIMALS[currency as Currency];
    const cell = this.cell(column);
    const amount =
      cell instanceof StoredNumber
        ? readStoredAmount(cell.digits, decimals)
        : this.choose('decimal', readAmount(this.required(column), currency, decimals), column);
    return Number.isNaN(amount) ? this.refuse('bad_amount', column) : amount;
  }

  time(column: string, zone: 'utc' | 'unstated'): Date {
    const cell = this.cell(column);
    const isDate = cell instanceof Date && !Number.isNaN(cell.getTime());
    // A workbook holds a time as a fraction of a day, which can fall just short of its second.
    const stored = isDate && new Date(Math.round(cell.getTime() / SECOND_MS) * SECOND_MS).toISOString().slice(0, -1);
    const { readings, hasZone } = readTime(stored || this.required(column));
    const time = this.choose('dateOrder', readings, column);
    if (hasZone || zone === 'utc') return new Date(time);
    const timeZone = this.notation.timeZone ?? this.refuse('no_time_zone', column);
    return DateTime.fromMillis(time, { zone: 'utc' }).setZone(timeZone, { keepLocalTime: true }).toJSDate();
  }

  refuseSum(column: string): never {
    return this.refuse('bad_sum', column);
  }

  private cell(column: string): Cell {
    return this.row[this.places.get(column) ?? -1];
  }

  private choose(convention: Convention, readings: Readings<string>, column: string): number {
    const [one, other] = CONVENTIONS[convention];
    const [first, second] = [readings[one], readings[other]];
    if (Object.is(first, second))
      return first ?? this.refuse(convention === 'decimal' ? 'bad_amount' : 'bad_date', column);
    if (!this.notation[convention] && (first === undefined || second === undefined)) {
      Object.assign(this.notation, { [convention]: first === undefined ? other : one });
    }
    const settled = this.notation[convention] ?? (this.isScout ? one : this.refuse(`ambiguous_${convention}`, column));
    return readings[settled] ?? this.refuse(`mixed_${convention}`, column);
  }

  private refuse(code: RefusalCode, column: string): never {
    const value = textOf(this.cell(column))
      .slice(0, MAX_QUOTED_CHARS)
      .replace(/\p{Cc}/gu, ' ');
    throw new ImportRefusal(code, { row: String(this.number), column, value });
  }
}
