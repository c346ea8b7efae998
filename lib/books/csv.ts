import { stringify } from 'csv-stringify/sync';
import type { QueryResultRow } from 'pg';
import type { Database } from '@/lib/store/database';
import { openSnapshot } from './statement/snapshot';

export const ROWS_PER_FETCH = 2_000;

const FORMAT = {
  record_delimiter: 'windows',
  escape_formulas: true,
  // A spreadsheet may also break a line at a lone line feed, and a cell at a semicolon or a tab.
  quoted_match: /[\r\n;\t]/,
} as const;

/** What a spreadsheet would read as a number or a date, and a formula that hides behind white space. */
const NOT_LEFT_AS_TEXT = /^[\s\p{Nd}.,:/()%eE+-]*\p{Nd}[\s.)%]*$|^\s+[=+@-]/u;

/** For a cell that a merchant, a customer, a provider or an operator wrote. */
export function asText(text: string | null): string | null {
  return text && NOT_LEFT_AS_TEXT.test(text) ? `'${text}` : text;
}

interface Sheet<Row> {
  query: { text: string; values: unknown[] };
  columns: string[];
  toRecords(rows: Row[]): object[];
}

/** A query's rows as of one moment, as pieces of CSV. Each is fetched only when it is asked for. */
export async function* streamCsv<Row extends QueryResultRow>(
  database: Database,
  { query, columns, toRecords }: Sheet<Row>,
): AsyncGenerator<Buffer> {
  const snapshot = await openSnapshot(database);
  try {
    await snapshot.query(`DECLARE sheet NO SCROLL CURSOR FOR ${query.text}`, query.values);
    // Without the byte-order mark, Excel does not read it as UTF-8.
    yield Buffer.from(stringify([], { ...FORMAT, columns, header: true, bom: true }));
    for (;;) {
      const { rows } = await snapshot.query<Row>(`FETCH ${ROWS_PER_FETCH} FROM sheet`);
      if (rows.length === 0) return;
      yield Buffer.from(stringify(toRecords(rows), { ...FORMAT, columns }));
    }
  } finally {
    await snapshot.end();
  }
}
