import { afterAll, beforeAll, expect, test } from 'vitest';
import { dumpDatabase } from '@/e2e/support/dump';
import { auditAccount } from '@/lib/books/audit';
import { marra } from '@/lib/cli/marra.fixtures';
import { erasureRequest } from '@/lib/contract/erasure';
import type { Payment } from '@/lib/domain/payment';
import { receiveWebhooks } from '@/lib/http/provider-webhook.fixtures';
import { change } from '@/lib/payments/change';
import { keyed, startTestEngine, type TestEngine } from '@/lib/payments/engine.fixtures';
import { addToInbox } from '@/lib/store/inbox';
import { CUSTOMER_MAIL } from '@/lib/store/queues';
import { exhaustJobs, runJobs } from '@/lib/worker/jobs.fixtures';
import { sendMailThrough, startMailServer } from '@/lib/worker/mail.fixtures';
import { resolveOnPayment } from './case-work';
import { named } from './desk.fixtures';
import { eraseMatching, findErasable } from './erasure';

const OPERATOR = { actor: 'operator', requestId: 'req_test' } as const;
const CUSTOMER = { actor: 'customer', requestId: null } as const;

let t: TestEngine;
beforeAll(async () => {
  t = await startTestEngine();
});
afterAll(() => t.stop());

const erase = (request: object) => eraseMatching(t.engine.database, erasureRequest.parse(request), { cause: OPERATOR });
const paidBy = (customer: object) => t.create({ source: 'tok_ok', customer });

/** The tables in which a dump has the text. */
async function tablesHolding(text: string) {
  const dump = await dumpDatabase(t.engine.database.pool.options.connectionString ?? '');
  const rows = dump.split(/^INSERT INTO (?:public\.)?/m).filter((row) => row.includes(text));
  return [...new Set(rows.map((row) => /^[a-z_]+/.exec(row)?.[0]))].sort();
}

async function paymentFullOf(mark: string, phone: string) {
  const created = await t.create({
    description: `For ${mark}`,
    items: [{ name: `Engraved ${mark}`, unit_amount: 1000 }],
    metadata: { [mark]: mark },
    customer: { email: `${mark}@example.com`, phone },
    return_url: `https://shop.example/${mark}`,
    cancel_url: `https://shop.example/${mark}/cart`,
  });
  const { payment } = await t.attempt(created, 'tok_ok', keyed(), '203.0.113.7');
  const { id: paymentId } = payment;
  const opened = await change(
    t.engine,
    await t.load(payment),
    { type: 'open_case', owner: 'a@shop.example' },
    OPERATOR,
  );
  const caseId = opened.payment.cases[0].id;
  await resolveOnPayment(t.engine, { id: caseId, paymentId }, named('a@shop.example'), {
    resolution: `Phoned ${mark}`,
  });
  await t.engine.database.prisma.note.create({
    data: {
      id: `note_${paymentId}`,
      paymentId,
      kind: 'note',
      author: 'a@shop.example',
      body: `${mark} rang`,
      createdAt: new Date(),
    },
  });
  return payment;
}

test('after an erasure a dump holds nothing of the customer, all of another, and books that agree', async () => {
  const { prisma } = t.engine.database;
  const [hooks, mail] = [await receiveWebhooks(t), await startMailServer()];
  sendMailThrough(t.engine, mail.url);
  for (const mark of ['zubaida', 'khadija']) mail.refusals.set(`${mark}@example.com`, [451, `${mark} is away`]);
  const [gone, kept] = [
    await paymentFullOf('zubaida', '+966511111111'),
    await paymentFullOf('khadija', '+966522222222'),
  ];
  await hooks.follow(2);
  // As if the provider had echoed it under a name that is not known to be personal.
  await prisma.providerWebhook.updateMany({ where: { paymentId: gone.id }, data: { body: '{"memo":"zubaida"}' } });
  await exhaustJobs(t.engine, CUSTOMER_MAIL);
  await t.request(gone, { type: 'refund', amount: 100 });
  await runJobs(t.engine, CUSTOMER_MAIL);
  const everywhere = ['cases', 'dead_letters', 'inbox_messages', 'merchant_events', 'notes', 'payments'];
  expect(await tablesHolding('zubaida')).toEqual([...everywhere, 'pgboss', 'provider_webhooks']);
  const ledger = await prisma.ledgerTransfer.findMany({ orderBy: { id: 'asc' } });

  expect(await erase({ email: ' Zubaida@Example.com' })).toEqual({
    erased: [gone.id],
    in_progress: [],
    has_more: false,
  });

  expect([await tablesHolding('zubaida'), await tablesHolding('966511111111')]).toEqual([[], []]);
  expect(await tablesHolding('khadija')).toEqual(everywhere);
  const hashOf = async (payment: Payment) => (await t.load(payment)).operations[0].addressHash;
  expect([await hashOf(gone), await hashOf(kept)]).toEqual([null, expect.any(String)]);
  expect(await prisma.ledgerTransfer.findMany({ orderBy: { id: 'asc' } })).toEqual(ledger);

  await t.request(gone, { type: 'refund', amount: 200 });
  await exhaustJobs(t.engine, CUSTOMER_MAIL);
  expect((await t.moved(gone)).at(-1)).toEqual(['refund', 200]);
  expect(await tablesHolding('zubaida')).toEqual([]);
  expect((await auditAccount(t.engine, t.providerAccountId, { since: new Date(0) })).findings.count).toBe(0);
  await Promise.all([hooks.stop(), mail.stop()]);
});

test('what was decided or worded before an erasure does not write the data back after it', async () => {
  const stale = await t.create({
    source: 'tok_ok',
    customer: { email: 'maryam@example.com' },
    metadata: { a: 'maryam' },
  });
  const unnamed = (await t.attempt(await t.create())).payment;
  for (const { id } of [stale, unnamed]) await erase({ payment: id });

  const resend = { type: 'resend_notice', notice: 'receipt', operationId: null, amount: 1000 } as const;
  await change(t.engine, stale, resend, OPERATOR);
  const asked = await change(
    t.engine,
    unnamed,
    { type: 'email_result', email: 'maryam@example.com', locale: null },
    CUSTOMER,
  );
  const words = { to: 'maryam@example.com', subject: '', text: '', html: '' };
  await addToInbox(t.engine.database, { id: 'evt_late', ...words, paymentId: stale.id, createdAt: new Date() });

  expect(asked.refusal).toBe('no_result_awaited');
  expect(await tablesHolding('maryam')).toEqual([]);
});

test('erasures that race with refunds leave no data and lose no refund', async () => {
  const make = () =>
    t.create({ source: 'tok_ok', customer: { email: 'ruqayya@example.com' }, metadata: { a: 'ruqayya' } });
  const payments = await Promise.all(Array.from({ length: 10 }, make));
  await Promise.all(
    payments.flatMap((payment) => [
      t.request(payment, { type: 'refund', amount: 300 }),
      erase({ payment: payment.id }),
    ]),
  );

  for (const payment of payments) await expect.poll(async () => (await t.load(payment)).amountRefunded).toBe(300);
  expect(await tablesHolding('ruqayya')).toEqual([]);
});

test('a payment that has not ended is reported, and left as it is', async () => {
  const customer = { email: 'asma@example.com' };
  const [open, paid] = [await t.create({ customer }), await paidBy(customer)];

  expect(await erase(customer)).toEqual({ erased: [paid.id], in_progress: [open.id], has_more: false });
  expect(await t.load(open)).toMatchObject({ customerEmail: customer.email, erasedAt: null, version: open.version });
});

test('a phone number matches only with its country, which is never guessed', async () => {
  const phones = ['+966533333333', '00966533333333', '966533333333', '0533333333', '+971533333333', '+966543333333'];
  const ids = await Promise.all(phones.map(async (phone) => (await paidBy({ phone })).id));
  const found = async (phone: string) =>
    (await findErasable(t.engine.database, erasureRequest.parse({ phone }))).final.toSorted();

  expect(await found('+٩٦٦ ٥٣ ٣٣٣ ٣٣٣٣')).toEqual(ids.slice(0, 2).toSorted());
  expect(await found('00971 53 333 3333')).toEqual([ids[4]]);
  for (const phone of ['053-333-3333', '533333333', '966533333333', '+0533333333']) {
    await expect(found(phone)).rejects.toThrow('country code');
  }
});

test('a webhook that left no line on the timeline is erased too', async () => {
  const { id: paymentId } = await paidBy({ email: 'hafsa@example.com' });
  const webhook = { providerAccountId: t.providerAccountId, eventId: 'evt_unnoted', type: 'charge.succeeded' };
  await t.engine.store.storeWebhook({ ...webhook, body: '{"memo":"hafsa"}', receivedAt: new Date(), paymentId }, null);

  await erase({ payment: paymentId });
  expect(await tablesHolding('hafsa')).toEqual([]);
});

test('the command lists until it is told yes, and logs the erasure without the data', async () => {
  const payment = await paidBy({ email: 'sumayya@example.com' });
  const listed = await marra(t, 'erase', '--email', 'sumayya@example.com');
  expect([listed.code, listed.output.includes(payment.id), (await t.load(payment)).erasedAt]).toEqual([0, true, null]);

  expect(await marra(t, 'erase', '--email', 'sumayya@example.com', '--yes')).toMatchObject({ code: 0 });
  expect(await tablesHolding('sumayya')).toEqual([]);
  expect(await t.engine.database.prisma.staffAction.findMany({ where: { operatorId: null } })).toMatchObject([
    { action: 'customer.erased', paymentId: payment.id, operatorId: null },
  ]);
});
