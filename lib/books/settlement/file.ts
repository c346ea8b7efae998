import type { SettlementLine } from '@/lib/domain/settlement';
import type { SettlementFormat } from '@/lib/providers/settlement-format';
import { Cells, type Convention, type Notation, textOf } from './cells';
import { ImportRefusal } from './refusal';
import { type Cell, MAX_HEADER_ROW, openRows, type Row, type Rows } from './rows';

const TOTAL = /^(grand |sub-?)?(totals?|sum)\b|^(ال)?([إا]جمالي|مجموع)/i;
const AMBIGUITIES: Partial<Record<string, Convention>> = {
  ambiguous_decimal: 'decimal',
  ambiguous_dateOrder: 'dateOrder',
};

interface Table {
  format: SettlementFormat;
  rows: Rows;
  headerNumber: number;
  width: number;
  places: Map<string, number>;
}

/** "Created (UTC)" is `created_utc`. */
function nameOf(cell: Cell): string {
  return (
    textOf(cell)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  ).join('_');
}

function missingFrom(row: Row, { columns }: SettlementFormat): string[] {
  const names = row.map(nameOf);
  return columns
    .map((column) => [column].flat())
    .flatMap((any) => (any.some((name) => names.includes(name)) ? [] : any.join('/')));
}

async function openTable(path: string, format: SettlementFormat): Promise<Table> {
  const score = (row: Row): number => format.columns.length - missingFrom(row, format).length;
  const rows = await openRows(path, score);
  let top: Row[] = [];
  for await (const batch of rows()) {
    top = [...top, ...batch.slice(0, MAX_HEADER_ROW - top.length)];
    if (top.length === MAX_HEADER_ROW) break;
  }
  const [header = []] = top.toSorted((a, b) => score(b) - score(a));
  const missing = missingFrom(header, format);
  if (missing.length > 0) throw new ImportRefusal('no_header', { columns: missing.join(', ') });
  // A name that comes again is a merchant's metadata, which follows the provider's own columns.
  const places = new Map(header.map((cell, place) => [nameOf(cell), place] as const).reverse());
  return { format, rows, headerNumber: top.indexOf(header) + 1, width: header.length, places };
}

/** False for an empty row, a note, totals, or the header again. A line that has only lost its category is refused. */
function isLine(row: Row, { format, places }: Table): boolean {
  const category = textOf(row[places.get(format.categoryColumn) ?? -1]);
  if (category) return !TOTAL.test(category) && category.toLowerCase().replace(' ', '_') !== format.categoryColumn;
  const filled = row.map(textOf).filter(Boolean);
  const isNote = filled.length === 1 && /\s/.test(filled.join());
  return !isNote && !filled.some((text) => TOTAL.test(text)) && filled.some((text) => /\p{L}/u.test(text));
}

/** Moves `cells` to the next row, and reads it. */
function readNext(table: Table, cells: Cells, row: Row): SettlementLine | null {
  cells.row = row;
  if (++cells.number <= table.headerNumber || !isLine(row, table)) return null;
  if (row.length > table.width && row.slice(table.width).some(textOf)) {
    throw new ImportRefusal('wide_row', { line: String(cells.number) });
  }
  return table.format.lineOf(cells);
}

/** Reads ahead for a row that settles a convention, and says whether there was one. */
async function settle(table: Table, notation: Notation, convention: Convention): Promise<boolean> {
  const scout = new Cells(table.places, notation, true);
  for await (const batch of table.rows()) {
    for (const row of batch) {
      try {
        readNext(table, scout, row);
      } catch (error) {
        // The real reading reports it, when it gets there.
        if (!(error instanceof ImportRefusal)) throw error;
      }
      if (notation[convention]) return true;
    }
  }
  return false;
}

/** The lines of a provider's CSV or xlsx export, in batches. Throws an `ImportRefusal` where it would have to guess. */
export async function* readSettlementFile(
  path: string,
  format: SettlementFormat,
  given: Notation,
): AsyncGenerator<SettlementLine[]> {
  const table = await openTable(path, format);
  const notation = { ...given, units: given.units ?? format.units ?? undefined };
  if (!notation.units) throw new ImportRefusal('no_units');
  const cells = new Cells(table.places, notation, false);
  for await (const batch of table.rows()) {
    const lines: SettlementLine[] = [];
    for (let index = 0; index < batch.length; ) {
      try {
        const line = readNext(table, cells, batch[index] as Row);
        if (line) lines.push(line);
        index++;
      } catch (error) {
        const convention = error instanceof ImportRefusal && AMBIGUITIES[error.code];
        if (!convention || !(await settle(table, notation, convention))) throw error;
        cells.number--;
      }
    }
    yield lines;
  }
}
