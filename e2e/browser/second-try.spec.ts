import { spawnSync } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from '@playwright/test';
import { chromiumPath } from '@/e2e/support/chromium';
import { testFolder } from '@/e2e/support/postgres';
import { SLOW } from './tags';

/** Runs one real Playwright test on a page that says "Hello". */
function run(body: string) {
  const cwd = testFolder();
  symlinkSync(resolve('node_modules'), join(cwd, 'node_modules'));
  const config = {
    retries: 1,
    timeout: 0,
    reporter: [[resolve('e2e/support/second-try.ts')]],
    use: { launchOptions: { executablePath: chromiumPath() } },
  };
  writeFileSync(join(cwd, 'playwright.config.mjs'), `export default ${JSON.stringify(config)}`);
  writeFileSync(
    join(cwd, 'one.spec.mjs'),
    `import { expect, test } from '@playwright/test';
    const miss = (page) => expect(page.getByText('Paid')).toBeVisible({ timeout: 100 });
    test('one', async ({ page }, { retry }) => { await page.setContent('<h1>Hello</h1>'); ${body} });`,
  );
  return spawnSync(process.execPath, ['node_modules/@playwright/test/cli.js', 'test'], { cwd, encoding: 'utf8' });
}

test('an element that is missed once is forgiven, and the page is shown', SLOW, () => {
  expect(run('if (!retry) await miss(page)')).toMatchObject({ status: 0, stdout: expect.stringContaining('Hello') });
});

test('an element that is missed twice fails the run', SLOW, () => {
  expect(run('await miss(page)')).toMatchObject({ status: 1, stdout: expect.stringContaining('Hello') });
});

const FINAL_FAILURES = {
  'a wrong value': 'expect(2).toBe(1)',
  'a value that never came right': 'await expect.poll(() => 2, { timeout: 100 }).toBe(1)',
  'a wrong value beside a missed element': 'expect.soft(2).toBe(1), await miss(page)',
};

for (const [name, failure] of Object.entries(FINAL_FAILURES)) {
  test(`${name} fails the run, though the second try passes`, SLOW, () => {
    expect(run(`if (!retry) ${failure}`)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('does not count'),
    });
  });
}
