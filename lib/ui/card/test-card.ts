const YEARS_LEFT = 3;

/** As its box shows it. */
export function testCardExpiry(): string {
  return `12 / ${(new Date().getFullYear() + YEARS_LEFT) % 100}`;
}
