import { readdirSync, readFileSync } from 'node:fs';

// In each list a folder may import those after it, and never those before it.
const SERVER = ['cli', 'worker', 'http', 'support', 'books', 'payments', 'notify', 'store', 'providers', 'platform'];
const BROWSER = ['checkout', 'ui', 'client'];
const SHARED = ['i18n', 'contract', 'domain'];

const TESTS = '\\.(test|fixtures)\\.tsx?$';
/** The simulation's judge. A mistake that it shared with the engine would go unseen. */
const CHECKER = '^e2e/simulation/checker/';
/** The part of a provider that runs in the browser. */
const CARD_FORMS = '^lib/providers/.*card-form';

/** @param {string[]} folders */
const inLib = (folders) => `^lib/(${folders.join('|')})/`;

/** Files that Next sends to the browser, wherever they are. */
const clientComponents = ['app', 'lib']
  .flatMap((top) => readdirSync(top, { recursive: true, encoding: 'utf8' }).map((path) => `${top}/${path}`))
  .filter((path) => /\.tsx?$/.test(path) && /^'use client'/m.test(readFileSync(path, 'utf8')))
  .map((path) => `^${path.replace(/[^\w/-]/g, '\\$&')}$`);

/**
 * @param {string} name
 * @param {import('dependency-cruiser').IFromRestriction} from
 * @param {import('dependency-cruiser').IToRestriction | import('dependency-cruiser').IReachabilityToRestrictionType} to
 */
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

/** @param {string[]} layers */
const pointDown = (layers) =>
  layers
    .slice(1)
    .map((layer, index) =>
      forbid('imports-point-down', { path: inLib([layer]) }, { path: inLib(layers.slice(0, index + 1)) }),
    );

export default {
  forbidden: [
    ...[SERVER, BROWSER, SHARED].flatMap(pointDown),
    forbid('lib-imports-no-app', { path: '^lib/' }, { path: '^app/', pathNot: '^app/api/hot-routes' }),
    forbid('app-imports-no-launcher', { path: '^app/' }, { path: inLib(['cli']) }),
    forbid('shared-imports-neither-side', { path: inLib(SHARED) }, { path: inLib([...SERVER, ...BROWSER]) }),
    forbid(
      'browser-imports-no-server',
      { path: [inLib(BROWSER), CARD_FORMS, ...clientComponents] },
      { path: inLib(SERVER), pathNot: CARD_FORMS, dependencyTypesNot: ['type-only'] },
    ),
    forbid(
      'client-stands-alone',
      { path: inLib(['client']) },
      { pathNot: [inLib(['client', 'domain']), 'node_modules/standardwebhooks/'], dependencyTypesNot: ['type-only'] },
    ),
    forbid('browser-imports-no-node', { path: inLib([...BROWSER, ...SHARED]) }, { dependencyTypes: ['core'] }),
    forbid(
      'domain-is-pure',
      { path: inLib(['domain']) },
      { pathNot: [inLib(['domain']), 'node_modules/@noble/hashes/'] },
    ),
    forbid(
      'providers-have-no-database',
      { path: inLib(['providers']) },
      { path: 'node_modules/(@types/)?(pg|pg-boss|@prisma)/' },
    ),
    forbid('api-is-web-standard', { path: ['^app/api/', inLib(['http'])] }, { path: 'node_modules/next/headers' }),
    forbid('sandbox-stands-alone', { path: '^sandbox/' }, { path: '^(app|lib|e2e)/' }),
    forbid('sandbox-is-reached-by-http', { path: '^(app|lib)/' }, { path: '^sandbox/' }),
    forbid('checker-stands-alone', { path: CHECKER }, { pathNot: CHECKER }),
    forbid('product-imports-no-tests', { pathNot: CHECKER }, { path: ['^e2e/', TESTS] }),
    forbid('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    forbid('no-unresolved', {}, { couldNotResolve: true }),
  ],
  options: {
    // Tests may import anything, so they are seen only as targets.
    doNotFollow: { path: ['node_modules', '^e2e/(?!simulation/checker)', TESTS, '^lib/store/generated/'] },
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'require', 'node', 'default'] },
  },
};
