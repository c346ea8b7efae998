import { expect, test } from 'vitest';
import { randomHex } from '@/lib/platform/ids';
import { ownServer } from '@/lib/platform/own-server';
import { database } from '@/lib/store/database';
import { createOperator, setOperatorPassword } from './operators';
import { signIn } from './sessions';
import { PASSWORD, startOwnDatabase } from './staff.fixtures';

await startOwnDatabase();

async function newOperator() {
  const email = `${randomHex()}@example.com`;
  await createOperator({ email: email.toUpperCase(), password: PASSWORD, name: 'Support', role: 'support' });
  return email;
}

async function tryFrom(address, email, password = PASSWORD) {
  const headers = new Headers(address ? { 'x-marra-client-address': address } : {});
  return (await signIn(headers, { email, password })).kind;
}

// A password that is too long is refused before it is hashed, which keeps these tests quick.
const guess = (address, email) => tryFrom(address, email, 'x'.repeat(200));
const times = (count, task) => Promise.all(Array.from({ length: count }, (_, index) => task(index)));

test('the email is taken in any letter case, and every kind of wrong try is refused alike', async () => {
  const email = await newOperator();
  expect(await tryFrom('192.0.2.1', ` ${email.toUpperCase()} `)).toBe('signed_in');
  expect(await tryFrom('192.0.2.1', email, PASSWORD.toUpperCase())).toBe('refused');
  expect(await tryFrom('192.0.2.1', 'nobody@example.com')).toBe('refused');
  expect(await tryFrom('192.0.2.1', 'not an\0email')).toBe('refused');
});

test('a new password ends the old one and its sessions', async () => {
  const email = await newOperator();
  const sessions = () => database().prisma.operatorSession.count({ where: { operator: { email } } });
  await tryFrom('192.0.2.2', email);
  expect(await sessions()).toBe(1);

  expect(await setOperatorPassword({ email, password: 'another long password' })).toBe(true);
  expect(await sessions()).toBe(0);
  expect(await tryFrom('192.0.2.2', email)).toBe('refused');
  expect(await tryFrom('192.0.2.2', email, 'another long password')).toBe('signed_in');
  expect(await setOperatorPassword({ email: 'nobody@example.com', password: PASSWORD })).toBe(false);
});

test('an operator cannot have a short password or an unknown role', async () => {
  const operator = { email: 'new@example.com', password: PASSWORD, name: 'New', role: 'admin' };
  await expect(createOperator({ ...operator, password: 'short' })).rejects.toThrow('password');
  await expect(createOperator({ ...operator, role: 'owner' })).rejects.toThrow('role');
});

test.each(['192.0.2.3', null])(
  'concurrent guesses from %s stop at the limit, and lock out nobody else',
  async (from) => {
    const email = await newOperator();
    const results = await times(35, () => guess(from, email));
    expect(results.filter((kind) => kind === 'refused')).toHaveLength(10);
    expect(await tryFrom(from, email)).toBe('limited');
    expect(await tryFrom('192.0.2.4', email)).toBe('signed_in');
  },
);

test('guesses at one account from many addresses are limited too', async () => {
  const email = await newOperator();
  await times(30, (index) => guess(`198.51.100.${index}`, email));
  expect(await tryFrom('192.0.2.5', email)).toBe('limited');
  expect(await tryFrom('192.0.2.5', await newOperator())).toBe('signed_in');
});

test('a sign-in that succeeds uses none of the allowance', async () => {
  const email = await newOperator();
  await times(9, () => guess('192.0.2.6', email));
  expect([await tryFrom('192.0.2.6', email), await tryFrom('192.0.2.6', email)]).toEqual(['signed_in', 'signed_in']);
});

test('under another server, a forged address evades nothing', async ({ onTestFinished }) => {
  ownServer().isInFront = false;
  onTestFinished(() => {
    ownServer().isInFront = true;
  });
  const tries = await times(11, (n) => guess(`198.51.100.${n + 1}`, `${n}@example.com`));
  expect(tries).toContain('limited');
});
