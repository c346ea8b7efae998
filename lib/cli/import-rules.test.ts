import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { testFolder } from '@/e2e/support/postgres';
import { projectPath } from './project';

const TARGETS = [
  'app/page.ts',
  'e2e/helper.ts',
  'lib/cli/a.ts',
  'lib/checkout/a.ts',
  'lib/contract/a.ts',
  'lib/domain/a.ts',
  'lib/platform/a.ts',
  'lib/providers/card-forms.ts',
  'lib/store/a.ts',
  'sandbox/a.ts',
];

/** A file, what it imports, and the rule that this breaks, if any. */
const IMPORTS = [
  ['lib/payments/down.ts', '@/lib/store/a', null],
  ['lib/checkout/form.ts', '@/lib/providers/card-forms', null],
  ['app/server.ts', '@/lib/store/a', null],
  ['lib/store/up.test.ts', '@/lib/cli/a', null],
  ['lib/providers/up.ts', '@/lib/store/a', 'imports-point-down'],
  ['lib/ui/up.ts', '@/lib/checkout/a', 'imports-point-down'],
  ['lib/domain/up.ts', '@/lib/contract/a', 'imports-point-down'],
  ['lib/http/page.ts', '@/app/page', 'lib-imports-no-app'],
  ['app/launch.ts', '@/lib/cli/a', 'app-imports-no-launcher'],
  ['lib/contract/settings.ts', '@/lib/platform/a', 'shared-imports-neither-side'],
  ['lib/checkout/store.ts', '@/lib/store/a', 'browser-imports-no-server'],
  ['lib/providers/one/card-form.ts', '@/lib/platform/a', 'browser-imports-no-server'],
  ['app/[token]/client.ts', '@/lib/platform/a', 'browser-imports-no-server'],
  ['lib/client/schemas.ts', '@/lib/contract/a', 'client-stands-alone'],
  ['lib/ui/files.ts', 'node:fs', 'browser-imports-no-node'],
  ['lib/domain/log.ts', 'pino', 'domain-is-pure'],
  ['lib/providers/sql.ts', 'pg', 'providers-have-no-database'],
  ['app/api/route.ts', 'next/headers', 'api-is-web-standard'],
  ['lib/http/cookies.ts', 'next/headers', 'api-is-web-standard'],
  ['sandbox/money.ts', '@/lib/domain/a', 'sandbox-stands-alone'],
  ['lib/providers/inside.ts', '@/sandbox/a', 'sandbox-is-reached-by-http'],
  ['lib/store/helped.ts', '@/e2e/helper', 'product-imports-no-tests'],
  ['e2e/simulation/checker/shared.ts', '@/lib/domain/a', 'checker-stands-alone'],
  ['lib/store/loop.ts', './loop', 'no-cycles'],
  ['lib/store/lost.ts', './missing', 'no-unresolved'],
] as const;

test('each import rule catches what it is for, and lets the rest pass', () => {
  const root = testFolder();
  const write = (path: string, text: string) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  for (const name of ['.dependency-cruiser.js', 'tsconfig.json', 'package.json'])
    cpSync(projectPath(name), join(root, name));
  symlinkSync(projectPath('node_modules'), join(root, 'node_modules'));
  for (const path of TARGETS) write(path, 'export {};');
  for (const [path, imported] of IMPORTS) {
    write(path, `${path.endsWith('client.ts') ? "'use client';" : ''}\nimport '${imported}';`);
  }

  const { status, stdout } = spawnSync('npm', ['run', '--silent', 'imports'], {
    cwd: root,
    encoding: 'utf8',
    env: { ...process.env, NO_COLOR: '1', FORCE_COLOR: undefined },
  });

  expect(status).toBeGreaterThan(0);
  for (const [path, , rule] of IMPORTS) {
    if (rule) expect(stdout).toContain(`${rule}: ${path}`);
    else expect(stdout).not.toContain(path);
  }
});
