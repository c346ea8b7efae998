export interface Backoff {
  firstMs: number;
  maxMs: number;
}

/** Doubles with each failure, and is spread over its upper half so that callers do not return in step. */
export function backoffMs({ firstMs, maxMs }: Backoff, failures: number, random: number): number {
  return (Math.min(maxMs, firstMs * 2 ** (failures - 1)) * (1 + random)) / 2;
}
