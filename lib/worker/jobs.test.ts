import { afterEach, beforeEach, expect, test } from 'vitest';
import { startTestEngine, type TestEngine } from '@/lib/payments/engine.fixtures';
import { createBoss } from '@/lib/store/boss';
import { listDeadLetters, replayDeadLetters } from '@/lib/store/dead-letters';
import { enqueue } from '@/lib/store/jobs';
import { CUSTOMER_MAIL as QUEUE } from '@/lib/store/queues';
import { type Job, job } from './job';
import { runJobLoop } from './job-loop';
import { exhaustJobs, runJobs, waitingJobs } from './jobs.fixtures';

const DATA = { eventId: 'evt_1', merchantId: 'mer_1', paymentId: 'pay_1' };
const TRIES = QUEUE.retry.limit + 1;
const failing = [job(QUEUE, () => Promise.reject(new Error('No\0 luck')))];

let t: TestEngine;
beforeEach(async () => {
  t = await startTestEngine();
});
afterEach(() => t.stop());

const sql = async (text: string) => (await t.engine.database.pool.query(text)).rows;
const add = (data = DATA) => enqueue(t.engine.database.prisma, QUEUE, data);
const letters = async (query = {}) => (await listDeadLetters(t.engine.database, { limit: 10, ...query })).items;

function work(jobs: Job[]) {
  const stopping = new AbortController();
  const loop = runJobLoop(t.engine, jobs, stopping.signal);
  return () => {
    stopping.abort();
    return loop;
  };
}

test('our SQL writes the row that the pinned pg-boss writes', async () => {
  const boss = await createBoss(t.engine.database.pool).start();
  await boss.send(QUEUE.name, DATA);
  await boss.stop();
  await add();

  const [theirs, ours] = await sql(`
    SELECT to_jsonb(job) - '{id,created_on,start_after,keep_until}'::text[] AS fields,
      extract(epoch FROM keep_until - start_after) AS kept FROM pgboss.job ORDER BY created_on`);
  expect(theirs.fields).toMatchObject({ retry_limit: QUEUE.retry.limit, dead_letter: 'dead' });
  expect(ours).toEqual(theirs);
});

test('a job shares the fate of its transaction, and an unknown queue is an error', async () => {
  const { prisma } = t.engine.database;
  const undone = prisma.$transaction(async (transaction) => {
    await enqueue(transaction, QUEUE, DATA);
    throw new Error('Undone');
  });

  await expect(undone).rejects.toThrow('Undone');
  await expect(enqueue(prisma, { ...QUEUE, name: 'unknown' }, DATA)).rejects.toThrow();
  expect(await sql('SELECT id FROM pgboss.job')).toEqual([]);
});

test('a graceful stop lets the job in hand finish, and starts no other', async () => {
  let finish: ((value: unknown) => void) | undefined;
  const stop = work([job(QUEUE, () => new Promise((resolve) => (finish = resolve)))]);
  await add();
  await expect.poll(() => finish).toBeDefined();

  const stopped = stop();
  await add();
  finish?.(null);
  await stopped;

  expect(await sql('SELECT state FROM pgboss.job ORDER BY created_on')).toEqual([
    { state: 'completed' },
    { state: 'created' },
  ]);
});

test('a job out of retries is a dead letter, which is replayed under its id and alerted again if it dies again', async () => {
  await add();
  const [{ id } = { id: '' }] = await waitingJobs(t.engine, QUEUE);
  await exhaustJobs(t.engine, QUEUE, failing);
  const letter = { id, queue: QUEUE.name, data: DATA, merchantId: 'mer_1', paymentId: 'pay_1', lastError: 'No luck' };
  expect(await letters()).toMatchObject([{ ...letter, attempts: TRIES, owner: t.engine.caseOwner, alertedAt: null }]);

  await sql('UPDATE dead_letters SET alerted_at = now()');
  await t.engine.database.prisma.deadLetter.update({ where: { id }, data: { owner: 'other@shop.example' } });
  const replays = [1, 2].map(() => replayDeadLetters(t.engine.database, { ids: [id, 'not an id'] }, t.engine.now()));
  expect((await Promise.all(replays)).sort()).toEqual([0, 1]);
  expect(await waitingJobs(t.engine, QUEUE)).toEqual([{ id, data: DATA }]);
  expect(await letters()).toEqual([]);

  await exhaustJobs(t.engine, QUEUE, failing);
  expect(await letters()).toMatchObject([
    { ...letter, attempts: 2 * TRIES, owner: 'other@shop.example', alertedAt: null },
  ]);
});

test('dead letters are paged, and a dismissed one is not replayed', async () => {
  for (const paymentId of ['pay_1', 'pay_2', 'pay_3']) await add({ ...DATA, paymentId });
  await exhaustJobs(t.engine, QUEUE, failing);
  const first = await listDeadLetters(t.engine.database, { limit: 2 });
  expect([...first.items, ...(await letters({ cursor: first.nextCursor }))]).toEqual(await letters());

  await t.engine.database.pool.query("UPDATE dead_letters SET dismissed_at = now() WHERE payment_id = 'pay_2'");
  expect(await replayDeadLetters(t.engine.database, { queue: QUEUE.name }, t.engine.now())).toBe(2);
  expect(await letters({ state: 'dismissed' })).toMatchObject([{ paymentId: 'pay_2' }]);
});

test('a job that times out on its last try is a dead letter', async () => {
  await add();
  await sql('UPDATE pgboss.job SET retry_limit = 0');
  await runJobs(t.engine, QUEUE, [job({ ...QUEUE, timeoutSeconds: 0.01 }, () => new Promise(() => {}))]);

  expect(await letters()).toMatchObject([{ lastError: 'The job timed out', attempts: 1 }]);
});

test('the jobs of a worker that died are retried or, on their last try, become dead letters', async () => {
  await add();
  await sql('UPDATE pgboss.job SET retry_limit = 0');
  await add({ ...DATA, paymentId: 'pay_2' });
  const boss = await createBoss(t.engine.database.pool).start();
  await boss.fetch(QUEUE.name, { batchSize: 2 });
  await boss.stop();
  await sql("UPDATE pgboss.job SET heartbeat_on = now() - interval '1 minute', retry_backoff = false, retry_delay = 0");

  const done: string[] = [];
  const stop = work([job(QUEUE, async (_, { paymentId }) => done.push(paymentId))]);
  await expect.poll(letters).toMatchObject([{ paymentId: 'pay_1', lastError: 'job heartbeat timeout' }]);
  await expect.poll(() => done).toEqual(['pay_2']);
  await stop();
});

test('a finished job is deleted after a day, and one that has waited for months is not', async () => {
  await add();
  await runJobs(t.engine, QUEUE, [job(QUEUE, async () => {})]);
  await add();
  await sql(
    "UPDATE pgboss.job SET completed_on = completed_on - interval '25 hours', keep_until = keep_until - interval '1 year'",
  );

  const boss = await createBoss(t.engine.database.pool).start();
  await boss.supervise();
  await boss.stop();

  expect(await sql('SELECT state FROM pgboss.job')).toEqual([{ state: 'created' }]);
});

test('a job with a schedule is registered, and one that has lost it is not', async () => {
  const schedules = () => sql('SELECT name, cron FROM pgboss.schedule');
  const stop = work([job(QUEUE, async () => {}, '0 3 * * *')]);
  await expect.poll(schedules).toEqual([{ name: QUEUE.name, cron: '0 3 * * *' }]);
  await stop();

  const stopAgain = work([job(QUEUE, async () => {})]);
  await expect.poll(schedules).toEqual([]);
  await stopAgain();
});
