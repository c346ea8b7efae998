import type { Table } from './tables';

export function column(field: PropertyKey): string {
  return `"${String(field).replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)}"`;
}

function timeFields<Row>({ fields }: Table<Row>): string[] {
  return Object.entries(fields).flatMap(([field, type]) => (type === 'timestamptz' ? field : []));
}

/** Each row as a list of its values, with times in milliseconds. Names and dates as text cost twice as much to write. */
export function packRows<Row>({ fields }: Table<Row>, rows: Row[]): string {
  const names = Object.keys(fields) as (keyof Row)[];
  const pack = (value: unknown): unknown => (value instanceof Date ? value.getTime() : value);
  return JSON.stringify(rows.map((row) => names.map((name) => pack(row[name]))));
}

function unpack(type: unknown, place: number): string {
  if (type === 'jsonb') return `packed -> ${place}`;
  return type === 'timestamptz'
    ? `to_timestamp((packed ->> ${place})::float8 / 1000)`
    : `(packed ->> ${place})::${type}`;
}

/** Inserts what `packRows` gave in its order, or updates the mutable fields of the rows that exist. */
export function writeRows<Row>({ name, fields, mutable }: Table<Row>, rows: string, where: string): string {
  const values = Object.entries(fields).map(([field, type], place) => `${unpack(type, place)} AS "${field}"`);
  const insert = `INSERT INTO ${name} (${Object.keys(fields).map(column)})
    SELECT * FROM (SELECT ${values} FROM jsonb_array_elements(${rows}) AS packed) given WHERE ${where}`;
  if (!mutable) return insert;
  return `${insert} ON CONFLICT (id) DO UPDATE SET ${mutable.map((field) => `${column(field)} = excluded.${column(field)}`)}`;
}

/** A JSON object of the table's row, with each time in milliseconds, and with `more` expressions by name. */
export function rowAsJson<Row>({ name, fields }: Table<Row>, more: Record<string, string> = {}): string {
  const own = Object.entries(fields).map(([field, type]) => {
    const value = `${name}.${column(field)}`;
    return [field, type === 'timestamptz' ? `round(date_part('epoch', ${value}) * 1000)::bigint` : value];
  });
  const named = [...own, ...Object.entries(more)].map(([field, value]) => `${value} AS "${field}"`);
  return `(SELECT row_to_json(named) FROM (SELECT ${named}) named)`;
}

/** Turns the times of what `rowAsJson` gave into dates, in place. */
export function reviver<Row>(table: Table<Row>): (parsed: Row) => void {
  const times = timeFields(table);
  return (parsed) => {
    const row = parsed as Record<string, unknown>;
    for (const field of times) if (row[field] !== null) row[field] = new Date(row[field] as number);
  };
}
