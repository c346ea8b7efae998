import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { finished } from 'node:stream/promises';
import { CsvError, parse } from 'csv-parse';
import { parse as parseAll } from 'csv-parse/sync';
import { Unzip, UnzipInflate } from 'fflate';
import readXlsx from 'read-excel-file/node';
import { ImportRefusal } from './refusal';

/** A workbook's number, as the digits that it holds. */
export class StoredNumber {
  constructor(readonly digits: string) {}

  toString(): string {
    return this.digits;
  }
}

export type Cell = string | Date | StoredNumber | boolean | null | undefined;
export type Row = Cell[];

/** Every row from the first, in batches. It can be called again. */
export type Rows = () => AsyncIterable<Row[]> | Iterable<Row[]>;

/** How many of the wanted columns a row names. */
type HeaderScore = (row: Row) => number;

export const MAX_HEADER_ROW = 50;
const MB = 1024 * 1024;
const HEAD_BYTES = 64 * 1024;
const MAX_ROW_MB = 1;
/** A workbook is read whole, into several times this much memory. */
const MAX_UNPACKED_MB = 32;
/** Deflate grows a thousandfold at most, which bounds what one step unpacks. */
const UNPACK_STEP_BYTES = 8 * 1024;
const MAX_CELLS = 5_000_000;
const ADDRESS = /\sr\s*=\s*["']([A-Z]*)(\d+)/g;
const ADDRESS_CHARS = 32;
const ZIP_SIGNATURE = 'PK\x03\x04';
const DELIMITERS = [',', ';', '\t', '|'];
const CSV = { bom: true, relax_column_count: true, relax_quotes: true, record_delimiter: ['\r\n', '\n', '\r'] };

/** Of a text's possible delimiters, or a workbook's sheets, it takes the one with the best header. */
export async function openRows(path: string, score: HeaderScore): Promise<Rows> {
  const best = (rows: Row[]): number => Math.max(0, ...rows.slice(0, MAX_HEADER_ROW).map(score));
  const head = await buffer(createReadStream(path, { end: HEAD_BYTES }));
  if (head.toString('latin1', 0, ZIP_SIGNATURE.length) === ZIP_SIGNATURE) {
    const [first = [], second] = (await readSheets(path)).sort((a, b) => best(b) - best(a));
    if (second && best(first) > 0 && best(second) === best(first)) throw new ImportRefusal('several_sheets');
    return () => [first];
  }
  const scores = DELIMITERS.map((delimiter) =>
    best(parseAll(head, { ...CSV, delimiter, to: MAX_HEADER_ROW, skip_records_with_error: true })),
  );
  return () => readCsv(path, DELIMITERS[scores.indexOf(Math.max(...scores))]);
}

async function* readCsv(path: string, delimiter?: string): AsyncGenerator<Row[]> {
  const rows: Row[] = [];
  const parser = parse({ ...CSV, delimiter }).on('data', (row) => rows.push(row));
  const failure = finished(parser).catch((error: unknown) => error);
  let bytesInRow = 0;
  for await (const chunk of createReadStream(path)) {
    if (await new Promise((written) => parser.write(chunk, written))) break;
    bytesInRow = rows.length > 0 ? 0 : bytesInRow + chunk.length;
    if (bytesInRow > MAX_ROW_MB * MB) {
      throw new ImportRefusal('endless_row', { line: String(parser.info.records + 1), megabytes: MAX_ROW_MB });
    }
    yield rows.splice(0);
  }
  parser.end();
  const error = await failure;
  if (error instanceof CsvError) throw new ImportRefusal('open_quote', { line: String(parser.info.records + 1) });
  if (error) throw error;
  yield rows;
}

async function readSheets(path: string): Promise<Row[][]> {
  const tooLarge = new ImportRefusal('large_workbook', { megabytes: MAX_UNPACKED_MB });
  if ((await stat(path)).size > MAX_UNPACKED_MB * MB) throw tooLarge;
  const bytes = await readFile(path);
  try {
    if (!unpacksWithin(bytes, MAX_UNPACKED_MB * MB)) throw tooLarge;
    const sheets = await readXlsx(bytes, { parseNumber: (digits) => new StoredNumber(digits) });
    return sheets.map(({ data }) => data as Row[]);
  } catch (error) {
    throw error === tooLarge ? error : new ImportRefusal('bad_workbook');
  }
}

/**
 * Counts what really comes out, since the sizes that an archive declares can lie. The reader also fills in every
 * empty cell up to the farthest address, so one cell in a far corner is as bad as a million.
 */
function unpacksWithin(archive: Uint8Array, maxBytes: number): boolean {
  let [unpacked, rows, columns] = [0, 0, 1];
  const unzip = new Unzip((file) => {
    let tail = '';
    file.ondata = (error, chunk): void => {
      if (error) throw error;
      unpacked += chunk.length;
      const xml = tail + Buffer.from(chunk).toString('latin1');
      tail = xml.slice(-ADDRESS_CHARS);
      for (const [, letters = '', row] of xml.matchAll(ADDRESS)) {
        rows = Math.max(rows, Number(row));
        columns = Math.max(
          columns,
          [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0),
        );
      }
    };
    file.start();
  });
  unzip.register(UnzipInflate);
  for (let at = 0; at < archive.length && unpacked <= maxBytes; at += UNPACK_STEP_BYTES) {
    unzip.push(archive.subarray(at, at + UNPACK_STEP_BYTES), at + UNPACK_STEP_BYTES >= archive.length);
  }
  return unpacked <= maxBytes && rows * columns <= MAX_CELLS;
}
