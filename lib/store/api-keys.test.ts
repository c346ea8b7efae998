import { afterAll, beforeAll, expect, test } from 'vitest';
import { DAY_MS } from '@/lib/domain/limits';
import { startTestEngine, type TestEngine } from '@/lib/payments/engine.fixtures';
import { listApiKeys, noteKeyUse, rotateApiKey } from './api-keys';
import { createApiKey, findKeyHolder, hashApiKey } from './merchants';

let t: TestEngine;
beforeAll(async () => {
  t = await startTestEngine();
});
afterAll(() => t.stop());

const works = async (key: string) => Boolean(await findKeyHolder(t.engine.database, hashApiKey(key)));
const rowOf = (key: string) => t.engine.database.prisma.apiKey.findUniqueOrThrow({ where: { hash: hashApiKey(key) } });
const newKey = (name?: string) => createApiKey(t.engine.database, t.merchantId, 'sandbox', name);
const rotate = async (key: string, graceMs: number) =>
  rotateApiKey(t.engine.database, (await rowOf(key)).id, 'sandbox', graceMs);

test.each([
  [DAY_MS, true],
  [0, false],
])('after a rotation with %i ms of grace, that the old key works is %s', async (graceMs, isInGrace) => {
  const old = await newKey();
  const { key } = await rotate(old, graceMs);
  expect([await works(old), await works(key)]).toEqual([isInGrace, true]);
});

test('a rotation that is sent twice makes one successor, of the same name', async () => {
  const old = await newKey('Till');
  const results = await Promise.allSettled([rotate(old, DAY_MS), rotate(old, DAY_MS)]);
  expect(results.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  const { inUse } = await listApiKeys(t.engine.database, t.merchantId);
  expect(inUse.filter(({ name }) => name === 'Till')).toHaveLength(2);
});

test('a use is written only once the last is stale', async () => {
  const key = await newKey();
  const hash = hashApiKey(key);
  async function isWrittenOver(lastUsedAt: Date) {
    await t.engine.database.prisma.apiKey.update({ where: { hash }, data: { lastUsedAt } });
    await noteKeyUse(t.engine.database, hash);
    return (await rowOf(key)).lastUsedAt?.getTime() !== lastUsedAt.getTime();
  }
  expect([await isWrittenOver(new Date(Date.now() - 1_000)), await isWrittenOver(new Date(0))]).toEqual([false, true]);
});
