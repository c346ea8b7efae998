const TIME_DIGITS = 11;
export const UNIQUE_DIGITS = 17;

/** Ids begin with the time, so that they sort by age and new rows land at the end of each index. */
export function idAt(prefix: string, time: Date, uniqueHex: string): string {
  return `${prefix}_${time.getTime().toString(16).padStart(TIME_DIGITS, '0')}${uniqueHex.slice(0, UNIQUE_DIGITS)}`;
}

/** A payment's id and its operations' ids share their time, and the first digits after it. */
export const TAG_DIGITS = 8;

export function tagOf(id: string): string {
  return id.slice(-UNIQUE_DIGITS).slice(0, TAG_DIGITS);
}

export function timeOf(id: string): Date {
  return new Date(Number.parseInt(id.slice(-UNIQUE_DIGITS - TIME_DIGITS, -UNIQUE_DIGITS), 16));
}
