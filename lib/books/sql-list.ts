/** For `IN`. Nothing is escaped, so the words must be the code's own constants. */
export function sqlList(words: readonly string[]): string {
  return `(${words.map((word) => `'${word}'`)})`;
}
