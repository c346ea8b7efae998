import { join } from 'node:path';

const ENTRIES = {
  secret: 'secret',
  demo: 'demo.json',
  shop: 'shop.json',
  lastBeat: 'last-beat',
  log: 'marra.log',
  sandbox: 'sandbox',
  cluster: 'postgres',
  databasePassword: 'database-password',
  databaseUrl: 'database-url',
} as const;

/** Where something is kept in the data folder. */
export function dataPath(dataDir: string, entry: keyof typeof ENTRIES): string {
  return join(/* turbopackIgnore: true */ dataDir, ENTRIES[entry]);
}
