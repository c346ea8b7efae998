const SLOT = Symbol.for('marra.perProcess');

/**
 * Makes a getter for a value that exists once in a process. Next bundles a module more than once,
 * so a module-level variable would give each bundle a connection pool of its own.
 */
export function perProcess<Value>(name: string, create: () => Value): () => Value {
  const global = globalThis as { [SLOT]?: Map<string, unknown> };
  global[SLOT] ??= new Map();
  const values = global[SLOT];
  return () => {
    if (!values.has(name)) values.set(name, create());
    return values.get(name) as Value;
  };
}
