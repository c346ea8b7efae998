import type { SettlementLine } from '@/lib/domain/settlement';

/** One row of an export, by column name. A cell that cannot be read refuses the whole file. */
export interface FileRow {
  has(column: string): boolean;
  /** Null if the cell is empty, or the file has no such column. */
  text(column: string): string | null;
  required(column: string): string;
  currency(column: string): string;
  /** In minor units. */
  money(column: string, currency: string): number;
  /** `utc` is for a column that is known to be in UTC. Any other needs the file's time zone. */
  time(column: string, zone: 'utc' | 'unstated'): Date;
  /** For amounts that contradict each other. */
  refuseSum(column: string): never;
}

/** How a provider settles, and what its export looks like. Names of columns are in lower case, with underscores. */
export interface SettlementFormat {
  /** How long after money moves its line may take to be listed. */
  dueWithinMs: number;
  /** Those that a file must have. Of an inner list, any one will do. */
  columns: (string | string[])[];
  /** Every line has a category here. */
  categoryColumn: string;
  /** Null if the provider does not say, so that whoever imports the file must. */
  units: 'major' | null;
  lineOf(row: FileRow): SettlementLine;
}
