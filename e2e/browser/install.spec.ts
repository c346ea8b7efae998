import { execFile } from 'node:child_process';
import { chmodSync, chownSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, type Page, test } from '@playwright/test';
import { callApi } from '@/e2e/support/http';
import { reservePort } from '@/e2e/support/ports';
import { environmentWith } from '@/e2e/support/process';
import { sandboxControl } from '@/e2e/support/sandbox-control';
import { Child } from '@/lib/cli/child';
import { IS_ROOT } from '@/lib/cli/install';
import { PROJECT_ROOT } from '@/lib/cli/project';
import { readDemoCredentials } from '@/lib/platform/demo';
import { CARDS, fillCard, PAID, payButton } from './checkout/fixtures';
import { SLOW } from './tags';

const NOBODY = { uid: 65_534, gid: 65_534 };

test.describe.configure({ timeout: 1_200_000 });

let folder: string;
test.beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'marra-install-'));
  chmodSync(folder, 0o755);
});
test.afterEach(() => rmSync(folder, { recursive: true, force: true }));

const run = (cwd: string, command: string, ...args: string[]) => promisify(execFile)(command, args, { cwd });

async function installAndPay(page: Page, from: string, user?: typeof NOBODY) {
  const cwd = join(folder, 'shop');
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'package.json'), '{}');
  await run(cwd, 'npm', 'install', '--no-audit', '--prefer-offline', from);
  if (user) chownSync(cwd, user.uid, user.gid);

  const [port, sandboxPort] = await Promise.all([reservePort(), reservePort()]);
  writeFileSync(join(cwd, '.env'), `PORT=${port}\nSANDBOX_PORT=${sandboxPort}\n`);
  const given = Object.entries(environmentWith({ HOME: cwd })).filter(([name, value]) => value && !/^npm_/i.test(name));
  const output: string[] = [];
  const isReady = () => output.includes('Press Ctrl-C to stop.');
  const program = { name: 'npx', command: 'npx', args: ['--no', 'marra', 'start'], env: Object.fromEntries(given) };
  const marra = await new Child({ ...program, cwd, user, isReady }, (line) => output.push(line)).ready();
  try {
    expect(output.join('\n')).not.toMatch(/Building|Installing/);
    const { api_key, operator } = readDemoCredentials(join(cwd, '.marra'));
    const { body: payment } = await callApi('POST', `http://127.0.0.1:${port}/api/v1/payments`, {
      body: { amount: 4_500, currency: 'SAR' },
      key: 'the-first-payment',
      headers: { authorization: `Bearer ${api_key}` },
    });
    await page.goto(payment.checkout_url);
    await fillCard(page, CARDS.replyLost);
    await payButton(page).click();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(PAID);
    expect(await sandboxControl(`http://127.0.0.1:${sandboxPort}`).movements()).toMatchObject([
      { kind: 'charge', amount: 4_500 },
    ]);

    await page.goto(`http://127.0.0.1:${port}/console/payments/${payment.id}`);
    await page.getByLabel('Email').fill(operator.email);
    await page.getByLabel('Password').fill(operator.password);
    await page.getByRole('button', { name: 'Sign in' }).click();
    await expect(page.getByText(payment.id).first()).toBeVisible();
  } finally {
    await marra.stop();
  }
}

test('the packed package takes a payment, for an ordinary user', SLOW, async ({ page }) => {
  // The build is fresh, and other tests are running on it.
  await run(PROJECT_ROOT, 'npm', 'pack', '--ignore-scripts', '--pack-destination', folder);
  await installAndPay(page, join(folder, readdirSync(folder)[0]), IS_ROOT ? NOBODY : undefined);
});

test('an installation from a git address takes a payment', SLOW, async ({ page }) => {
  const repository = join(folder, 'marra.git');
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  const git = (...args: string[]) => run(PROJECT_ROOT, 'git', `--git-dir=${repository}`, '--work-tree=.', ...args);
  await run(folder, 'git', 'init', '--bare', repository);
  await git('add', '--all');
  await git(...author, 'commit', '--message', 'The working tree');
  await installAndPay(page, `git+file://${repository}`);
});
