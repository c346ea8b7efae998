import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { testFolder } from '@/e2e/support/postgres';
import { projectPath } from '@/lib/cli/project';
import { readSettings, SETTING_NAMES } from './settings';

const LIVE = {
  MARRA_MODE: 'live',
  PUBLIC_URL: 'https://pay.example.com',
  MARRA_SECRET: 's'.repeat(32),
  CASE_OWNER: 'owner@example.com',
  SMTP_URL: 'smtp://127.0.0.1:4649',
  MAIL_FROM: 'pay@example.com',
};

test('empty values count as unset', () => {
  expect(readSettings(Object.fromEntries(SETTING_NAMES.map((name) => [name, ''])))).toMatchObject({
    mode: 'sandbox',
    publicUrl: 'http://127.0.0.1:3000',
    sandboxUrl: 'http://127.0.0.1:3001',
    sandboxPublicUrl: 'http://127.0.0.1:3001',
    privateDatabase: true,
    trustedProxies: 0,
  });
});

test.each([
  [{ HOST: '::1', PORT: '8000' }, 'http://[::1]:8000', 'http://[::1]:8001'],
  [{ HOST: '0.0.0.0' }, 'http://127.0.0.1:3000', 'http://127.0.0.1:3001'],
  [{ HOST: '0.0.0.0', PUBLIC_URL: 'http://laptop.test:3000/' }, 'http://laptop.test:3000', 'http://laptop.test:3001'],
  [{ SANDBOX_URL: 'http://127.0.0.1:9000' }, 'http://127.0.0.1:3000', 'http://127.0.0.1:3001'],
])('%o gives addresses that a browser can use', (given, publicUrl, sandboxPublicUrl) => {
  expect(readSettings(given)).toMatchObject({ publicUrl, sandboxPublicUrl });
});

test.each([
  ['MARRA_MODE', 'production'],
  ['PORT', '80a'],
  ['PORT', '65536'],
  ['HOST', 'http://localhost'],
  ['HOST', '999.1.1.1'],
  ['PUBLIC_URL', 'pay.example.org'],
  ['PUBLIC_URL', 'https://example.com/pay'],
  ['DATABASE_URL', 'mysql://root:hunter2@localhost/marra'],
  ['MARRA_SECRET', 'hunter2'],
  ['TRUSTED_PROXIES', 'true'],
  ['LOG_LEVEL', 'loud'],
  ['SMTP_URL', 'smtp://user:hunter2@127.0.0.1?requireTLS=false'],
  ['SMTP_URL', 'smtp://user:100%@127.0.0.1'],
  ['MAIL_FROM', 'Shop <pay@example.com>'],
  ['ALERT_WEBHOOK_SECRET', 'hunter2'],
  ['SANDBOX_PORT', '3000'],
])('%s=%s is refused by name, and not repeated', (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(new RegExp(`^${name} must .*\\.$`));
  expect(() => readSettings({ [name]: value })).not.toThrow(value);
});

test.each([
  [{ PUBLIC_URL: '' }, 'PUBLIC_URL must be an https address'],
  [{ PUBLIC_URL: 'http://pay.example.com' }, 'PUBLIC_URL must be an https address'],
  [{ MARRA_SECRET: '' }, 'MARRA_SECRET must be set'],
  [{ SMTP_URL: '' }, 'SMTP_URL must be set'],
  [{ MAIL_FROM: '' }, 'MAIL_FROM must be set'],
  [{ ALERT_WEBHOOK_URL: 'https://chat.example.com/hook' }, 'ALERT_WEBHOOK_SECRET must be set'],
  [{ ALERT_WEBHOOK_URL: 'http://chat.example.com/hook' }, 'ALERT_WEBHOOK_URL must be an https address'],
  [{ SANDBOX_URL: 'http://127.0.0.1:3001' }, 'SANDBOX_URL must be unset'],
])('live mode refuses %o', (given, message) => {
  expect(readSettings(LIVE).mode).toBe('live');
  expect(() => readSettings({ ...LIVE, ...given })).toThrow(message);
});

test('sandbox mode makes a private secret when one is first needed, and keeps it', () => {
  const MARRA_DATA_DIR = join(testFolder(), 'data');
  const first = readSettings({ MARRA_DATA_DIR });
  expect(existsSync(MARRA_DATA_DIR)).toBe(false);

  expect(first.secret).toMatch(/^[0-9a-f]{64}$/);
  expect(readSettings({ MARRA_DATA_DIR }).secret).toBe(first.secret);
  expect(readSettings({ MARRA_DATA_DIR: testFolder() }).secret).not.toBe(first.secret);
  expect(statSync(join(MARRA_DATA_DIR, 'secret')).mode & 0o777).toBe(0o600);
});

test('a data folder that cannot be made is refused by name', () => {
  expect(() => readSettings({ MARRA_DATA_DIR: projectPath('package.json/data') }).secret).toThrow('Set MARRA_DATA_DIR');
});
