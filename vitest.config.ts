import { defineConfig } from 'vitest/config';
import { TEST_WORKERS } from './e2e/support/workers.ts';
import { WASM_TIERING } from './lib/cli/wasm-tiering.ts';

const SLOW = '{e2e,lib}/**/*.slow.test.ts';

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    globalSetup: 'e2e/support/postgres.ts',
    maxWorkers: TEST_WORKERS,
    isolate: false,
    setupFiles: 'e2e/support/between-files.ts',
    // It holds the WebAssembly instance that Marra gives it, so it must be loaded afresh with Marra's modules.
    server: { deps: { inline: ['@prisma/schema-engine-wasm'] } },
    execArgv: [WASM_TIERING],
    // Tests wait on conditions, so these only bound a failure. They are sized for a small, busy machine.
    testTimeout: 120_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 60_000, interval: 50 } },
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['{app,lib,sandbox,e2e/upgrade,e2e/simulation,e2e/guards,e2e/docs}/**/*.test.{ts,tsx}'],
          exclude: [SLOW],
          env: { LOG_LEVEL: 'silent' },
        },
      },
      {
        extends: true,
        test: { name: 'conformance', include: ['e2e/conformance/*.test.ts'], env: { LOG_LEVEL: 'silent' } },
      },
      {
        extends: true,
        test: {
          name: 'e2e',
          include: ['e2e/**/*.test.ts'],
          exclude: [SLOW, 'e2e/{conformance,upgrade,simulation,guards,docs}/**'],
          globalSetup: 'e2e/support/build.ts',
        },
      },
      { extends: true, test: { name: 'slow', include: [SLOW], globalSetup: 'e2e/support/build.ts' } },
    ],
  },
});
