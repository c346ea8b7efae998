import { randomBytes } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { groupReference } from '@/lib/domain/reference';
import { listen } from '@/lib/notify/webhooks.fixtures';
import { startTestEngine, type TestEngine } from '@/lib/payments/engine.fixtures';
import { CUSTOMER_MAIL } from '@/lib/store/queues';
import { ALERT_INTERVAL_MS, dueAlerts, FIRST_ALERT_RETRY_MS } from './alerts';
import { exhaustJobs } from './jobs.fixtures';
import { type MailServer, sendMailThrough, startMailServer } from './mail.fixtures';
import { startWorker } from './start';

const OWNER = 'owner@shop.example';
const SECRET = randomBytes(32).toString('base64');

/** Keeps what it accepts, once the signature has verified. */
async function startChat() {
  const chat = { status: 200, messages: [] as { text: string; data: { cases: number } }[] };
  const { url, stop } = await listen(async (request, response) => {
    const message = new Webhook(SECRET).verify(await text(request), request.headers as Record<string, string>);
    if (chat.status === 200) chat.messages.push(message as never);
    response.writeHead(chat.status).end();
  });
  return Object.assign(chat, { url, stop });
}

let marra: TestEngine;
let smtp: MailServer;
let chat: Awaited<ReturnType<typeof startChat>>;

beforeEach(async () => {
  [marra, smtp, chat] = await Promise.all([startTestEngine(), startMailServer(), startChat()]);
  sendMailThrough(marra.engine, smtp.url);
  marra.engine.alertWebhook = { url: chat.url, secret: SECRET };
});
afterEach(async () => {
  await marra.stop();
  await Promise.all([smtp.stop(), chat.stop()]);
});

async function openCases(count: number, { kind = 'overdue', owner = OWNER, age = '0' } = {}) {
  await marra.engine.database.pool.query(
    `INSERT INTO cases (id, merchant_id, kind, subject, detail, owner, opened_at)
     SELECT 'case_' || md5(gen_random_uuid()::text), $1, $2, gen_random_uuid(), '{}', $3, now() - $4::interval
     FROM generate_series(1, $5)`,
    [marra.merchantId, kind, owner, age, count],
  );
}

async function pass() {
  const { engine } = marra;
  await Promise.all((await dueAlerts.claim(engine, 20)).map((channel) => dueAlerts.handle(engine, channel)));
}

async function passAfter(ms: number) {
  await marra.workAfter(ms);
  await pass();
}

const untold = () => marra.engine.database.prisma.case.count({ where: { alertedAt: null } });
const mailed = (owner = OWNER) =>
  smtp.to(owner).map(({ subject }) => Number(subject?.replaceAll(',', '').match(/\d+/)?.[0]));
const posted = () => chat.messages.map(({ data }) => data.cases);

test('a thousand cases are one alert, and what follows waits for the next', async () => {
  await openCases(990);
  await openCases(10, { kind: 'dispute', age: '3 hours' });
  await pass();

  const mail = smtp.to(OWNER)[0];
  const oldest = await marra.engine.database.prisma.case.findFirst({ orderBy: [{ openedAt: 'asc' }, { id: 'asc' }] });
  for (const shown of ['Overdue outcome: 990', 'Dispute: 10', '3 hours old', `/console/cases/${oldest?.id}`]) {
    expect(mail?.text).toContain(shown);
    expect(chat.messages[0]?.text).toContain(shown);
  }
  expect(mail?.text).toContain('نتيجة متأخرة: 990');
  expect(await untold()).toBe(0);

  for (const count of [1, 2]) {
    await openCases(count);
    await pass();
  }
  expect([mailed(), posted(), await untold()]).toEqual([[1000], [1000], 3]);
  await passAfter(ALERT_INTERVAL_MS);
  await passAfter(ALERT_INTERVAL_MS);
  expect([mailed(), posted(), await untold()]).toEqual([[1000, 3], [1000, 3], 0]);
});

test('a flood after a quiet spell is one alert', async () => {
  await marra.engine.database.pool.query('VACUUM ANALYZE');
  await openCases(12_000);
  await pass();
  await passAfter(ALERT_INTERVAL_MS);

  expect([mailed(), posted(), await untold()]).toEqual([[12_000], [12_000], 0]);
});

test('each owner hears of their own, and the webhook of all', async () => {
  await openCases(2);
  await openCases(3, { owner: 'finance@shop.example' });
  await pass();

  expect([mailed(), mailed('finance@shop.example'), posted()]).toEqual([[2], [3], [5]]);
});

test('two workers send one alert', async () => {
  await openCases(50);
  const workers = [startWorker(marra.engine), startWorker(marra.engine)];
  await Promise.all([pass(), pass()]);
  await expect.poll(untold).toBe(0);
  await Promise.all(workers.map((worker) => worker.stop()));
  await passAfter(ALERT_INTERVAL_MS);

  expect([mailed(), posted()]).toEqual([[50], [50]]);
});

test('an alert whose worker died is sent by another', async () => {
  await openCases(1);
  await dueAlerts.claim(marra.engine, 20);
  await pass();
  expect(mailed()).toEqual([]);

  await passAfter(ALERT_INTERVAL_MS);
  expect(mailed()).toEqual([1]);
});

test('a case that opens while an alert is on its way is left for the next', async () => {
  marra.engine.alertWebhook = null;
  const { mailer } = marra.engine;
  marra.engine.mailer = {
    ...mailer,
    send: (mail) =>
      openCases(2)
        .then(pass)
        .then(() => mailer.send(mail)),
  };
  await openCases(1);
  await pass();

  expect([mailed(), await untold()]).toEqual([[1], 2]);
});

test('an alert that reached nobody is not marked, and is tried again', async () => {
  chat.status = 500;
  smtp.refusals.set(OWNER, [550, '5.1.1 No such user']);
  await openCases(4);
  await pass();
  expect(await untold()).toBe(4);

  chat.status = 200;
  smtp.refusals.clear();
  await passAfter(FIRST_ALERT_RETRY_MS);
  expect([mailed(), posted(), await untold()]).toEqual([[4], [4], 0]);
});

test('a dead channel neither silences nor repeats the other, and catches up in one alert', async () => {
  chat.status = 503;
  for (const count of [1, 2, 0]) {
    await openCases(count);
    await passAfter(ALERT_INTERVAL_MS);
  }
  expect([mailed(), posted()]).toEqual([[1, 2], []]);

  chat.status = 200;
  await passAfter(ALERT_INTERVAL_MS);
  expect([mailed(), posted()]).toEqual([[1, 2], [3]]);
});

test('dead mail is told of once by webhook, and its alert makes no dead letter', async () => {
  const { prisma } = marra.engine.database;
  await smtp.stop();
  const payment = await marra.create({ source: 'tok_ok', customer: { email: 'payer@customer.example' } });
  await exhaustJobs(marra.engine, CUSTOMER_MAIL);
  for (let round = 0; round < 3; round++) await passAfter(ALERT_INTERVAL_MS);

  expect(chat.messages).toMatchObject([{ data: { cases: 0, dead_letters: 1 } }]);
  expect(chat.messages[0]?.text).toContain(`Dead letter in customer-mail: ${groupReference(payment.reference)}`);
  expect(await prisma.deadLetter.findMany()).toMatchObject([{ alertedAt: expect.any(Date) }]);

  smtp = await startMailServer({ port: smtp.port });
  await passAfter(ALERT_INTERVAL_MS);
  expect(smtp.to(OWNER)).toMatchObject([{ text: expect.stringContaining('/console/dead-letters') }]);
});
