import { defineConfig } from '@playwright/test';
import tests from '../playwright.config';

export default defineConfig(tests, {
  testDir: '.',
  testMatch: '*.bench.ts',
  globalSetup: ['../e2e/support/postgres.ts', '../e2e/support/build.ts'],
  outputDir: '../test-results',
  timeout: 600_000,
  retries: 0,
  reporter: 'list',
  // Anything that ran beside a measurement would be part of it.
  workers: 1,
});
