import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type Plugin } from 'esbuild';

const ROOT = join(import.meta.dirname, '../..');
const SMALL_CACHE = join(import.meta.dirname, 'runtime/small-cache.ts');

/** The exports that marra/substitutes.ts takes the place of. Everything else in a simulated process is the real thing. */
const SUBSTITUTED: Record<string, string[]> = {
  'lib/http/limits/guesses.ts': ['checkClaim'],
  'lib/store/api-keys.ts': ['noteKeyUse'],
  'lib/http/request-log.ts': ['recordRequest'],
  'lib/payments/risk/risk.ts': ['createRisk'],
  'lib/platform/encryption.ts': ['decrypt'],
  'lib/platform/per-process.ts': ['perProcess'],
  'lib/providers/transport.ts': ['exchange'],
  'lib/store/cases.ts': ['openAccountCase'],
  'lib/store/merchants.ts': ['findKeyHolder'],
  'lib/store/webhook-secrets.ts': ['webhookSecretsReader'],
  'sandbox/journal.ts': ['openJournal'],
};

const substitute: Plugin = {
  name: 'substitute',
  setup(bundler) {
    bundler.onResolve({ filter: /^lru-cache$/ }, ({ importer }) =>
      importer === SMALL_CACHE ? null : { path: SMALL_CACHE },
    );
    bundler.onLoad({ filter: /\.ts$/ }, ({ path, suffix }) => {
      const names = SUBSTITUTED[relative(ROOT, path)];
      if (!names || suffix) return undefined;
      const contents = `export * from ${JSON.stringify(`${path}?real`)};
        export { ${names} } from '@/e2e/simulation/marra/substitutes';`;
      return { contents };
    });
  },
};

/** Builds the program that a thread runs worlds with. `outfile` must be where it can import the project's packages. */
export async function bundle(outfile: string): Promise<void> {
  await build({
    entryPoints: [join(import.meta.dirname, 'thread.ts')],
    outfile,
    bundle: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
    // The adapter imports it in the middle of a call, which must take no real time.
    alias: { stripe: fileURLToPath(import.meta.resolve('stripe')) },
    plugins: [substitute],
  });
}
