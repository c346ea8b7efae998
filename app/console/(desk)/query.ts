export type Query = Record<string, string | string[] | undefined>;

/** A name or an id from an address or a form. Anything else is ignored, so that a mangled link still opens its list. */
export function word(value: unknown): string | undefined {
  return typeof value === 'string' && /^[\w.-]+$/.test(value) ? value : undefined;
}

/** The values under these names that are not empty. One that is repeated comes as a list, which names nothing. */
export function filled<Name extends string>(query: Query, names: readonly Name[]): Partial<Record<Name, string>> {
  const entries = names.map((name) => [name, query[name]?.toString()]).filter(([, value]) => value);
  return Object.fromEntries(entries);
}
