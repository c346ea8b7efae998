import { defineConfig } from '@playwright/test';
import { chromiumPath } from './e2e/support/chromium';
import { TEST_WORKERS } from './e2e/support/workers';

export default defineConfig({
  testDir: 'e2e/browser',
  testMatch: '*.spec.ts',
  globalSetup: ['./e2e/support/postgres.ts', './e2e/support/build.ts'],
  workers: TEST_WORKERS,
  forbidOnly: Boolean(process.env.CI),
  // Tests wait on conditions, so these only bound a failure. They are sized for a small, busy machine.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  retries: 1,
  reporter: [['list'], ['./e2e/support/second-try.ts']],
  use: { launchOptions: { executablePath: chromiumPath() }, screenshot: 'only-on-failure' },
});
