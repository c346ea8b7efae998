import { afterEach, beforeEach, expect, test } from 'vitest';
import { encrypt } from '@/lib/platform/encryption';
import { engineAtMoyasar } from '@/lib/providers/moyasar/moyasar.fixtures';
import { newSandboxAccount } from '@/lib/providers/sandbox/account';
import { sandboxProvider } from '@/lib/providers/sandbox/provider';
import { createApiKey, findKeyHolder, hashApiKey } from '@/lib/store/merchants';
import { connectAccount, setShared } from './connect-account';
import { createPayment } from './create-payment';
import { createEngine } from './engine';
import { keyed, SECRET, startTestEngine, type TestEngine } from './engine.fixtures';

let t: TestEngine;
beforeEach(async () => {
  t = await startTestEngine();
});
afterEach(() => t.stop());

const connect = (credentials: unknown, more = {}, parts = t.parts) =>
  connectAccount(parts, { merchantId: t.merchantId, provider: 'sandbox', credentials, ...more });
const stored = () => t.engine.database.prisma.providerAccount.findMany();

test('new payments go to the account connected last, and earlier ones keep theirs', async () => {
  const key = hashApiKey(await createApiKey(t.engine.database, t.merchantId, 'sandbox'));
  const current = async () => (await findKeyHolder(t.engine.database, key))?.providerAccountId;
  const earlier = await t.create({ source: 'tok_ok' });
  const second = await connect(newSandboxAccount(t.proxy.url).credentials);
  expect([second.isNew, await current()]).toEqual([true, second.id]);
  expect((await t.request(earlier, { type: 'refund', amount: null })).payment.amountRefunded).toBe(1000);

  // These credentials go around the proxy, which shows that they are the ones in use.
  expect(await connect(t.standIn.credentials(t.standIn.url))).toMatchObject({ id: t.providerAccountId, isNew: false });
  expect([await current(), (await stored()).length]).toEqual([t.providerAccountId, 2]);
  t.proxy.cutEverything(true);
  expect((await t.on(t.newEngine()).create({ source: 'tok_ok' })).status).toBe('succeeded');
});

test('keys that name the account differently still replace its keys, if they can see its charges', async () => {
  await t.create({ source: 'tok_ok' });
  await t.engine.database.prisma.providerAccount.updateMany({ data: { account: 'made from older keys' } });
  const silence = t.proxy.answer({ path: '/activity' }, 503);
  await expect(connect(t.standIn.credentials(t.proxy.url))).rejects.toThrow('did not say');
  silence.release();
  await connect(t.standIn.credentials(t.proxy.url));
  expect(await stored()).toMatchObject([{ id: t.providerAccountId, account: t.standIn.account }]);
});

test('two merchants have one account only if both call it shared', async () => {
  const credentials = t.standIn.credentials(t.proxy.url);
  await t.engine.database.prisma.merchant.create({ data: { id: 'mer_2', name: 'Other', timeZone: 'UTC' } });
  await expect(connect(credentials, { merchantId: 'mer_2', shared: true })).rejects.toThrow('Another merchant');
  await connect(credentials, { shared: true });
  expect((await connect(credentials, { merchantId: 'mer_2', shared: true })).isNew).toBe(true);
  await expect(setShared(t.engine.database, t.providerAccountId, false)).rejects.toThrow('stays shared');
});

test('keys that are wrong save nothing, and those of the wrong mode are neither sent nor loaded', async () => {
  const before = await stored();
  const credentials = t.standIn.credentials(t.proxy.url);
  const live = { ...t.parts, settings: { ...t.parts.settings, mode: 'live' } };
  const providers = { sandbox: { ...sandboxProvider, describeKeys: () => ({ mode: 'live' }) } };
  await expect(connect(credentials, {}, live)).rejects.toThrow('These are test keys');
  await expect(connect(credentials, {}, { ...t.parts, providers })).rejects.toThrow('These are live keys');
  await expect(connect(credentials, {}, { ...live, providers })).rejects.toThrow('Leave out "url"');
  await expect(connect(credentials, { provider: 'constructor' })).rejects.toThrow('no such provider');
  await expect(connect({ url: t.proxy.url })).rejects.toThrow('secretKey');
  await expect(connect({ ...credentials, secretKey: 'hello' })).rejects.toThrow('malformed');
  await expect(createEngine(live).accounts.get(t.providerAccountId)).rejects.toThrow('These are test keys');
  expect(t.proxy.requests).toEqual([]);
  await expect(connect(t.standIn.refusedCredentials(t.proxy.url))).rejects.toThrow('refused the key');
  expect(await stored()).toEqual(before);
});

test('new keys are recognised although the last attempt, made with the revoked ones, never ran', async () => {
  const { pay, proxy, parts, newEngine, standIn, merchantId, providerAccountId } = await engineAtMoyasar();
  await pay();
  const connectWith = (credentials: unknown) => connectAccount(parts, { merchantId, provider: 'moyasar', credentials });
  const revoked = encrypt(SECRET, providerAccountId, JSON.stringify(standIn.refusedCredentials(proxy.url)));
  await parts.database.prisma.providerAccount.updateMany({ data: { account: 'older keys', credentials: revoked } });
  const request = { amount: 1000, currency: 'SAR', source: await standIn.source('pays') } as const;
  expect(await createPayment(newEngine(), providerAccountId, request, keyed())).toMatchObject({
    payment: { status: 'failed' },
  });
  expect(await connectWith(standIn.credentials(proxy.url))).toMatchObject({ id: providerAccountId, isNew: false });
});

test('keys that are meant for one account must open it, and leave new payments where they go', async () => {
  const key = hashApiKey(await createApiKey(t.engine.database, t.merchantId, 'sandbox'));
  const other = newSandboxAccount(t.proxy.url).credentials;
  const replacing = { replacing: t.providerAccountId };
  await expect(connect(other, replacing)).rejects.toMatchObject({ code: 'keys_of_other_account' });
  const { id } = await connect(other);
  await expect(connect(other, replacing)).rejects.toMatchObject({ code: 'keys_of_other_account' });
  await connect(t.standIn.credentials(t.proxy.url), replacing);
  expect((await findKeyHolder(t.engine.database, key))?.providerAccountId).toBe(id);
});
