import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import type { CreatePaymentRequest } from '@/lib/contract/requests';
import { MINUTE_MS } from '@/lib/domain/limits';
import { LOCALES } from '@/lib/domain/locale';
import type { Payment } from '@/lib/domain/payment';
import { groupReference } from '@/lib/domain/reference';
import { startTestEngine, type TestEngine } from '@/lib/payments/engine.fixtures';
import { changeAndFollow } from '@/lib/payments/resolve';
import { listInbox } from '@/lib/store/inbox';
import { CUSTOMER_MAIL } from '@/lib/store/queues';
import { readTimeline } from '@/lib/store/timeline';
import { mailCustomer } from './customer-mail';
import { exhaustJobs, runJobs, waitingJobs } from './jobs.fixtures';
import { type MailServer, sendMailThrough, startMailServer } from './mail.fixtures';

const ITEMS = [
  { name: 'Coffee', quantity: 2, unit_amount: 7_500 },
  { name: 'تمر سكري', quantity: 1, unit_amount: 3_600 },
];
const PROFILE = { name: 'Bayt Roasters', nameAr: 'محمصة البيت', supportEmail: 'help@bayt.example' };
const WORDS = {
  en: {
    merchant: 'Bayt Roasters',
    receipt: 'Payment received',
    declined: 'Your bank declined this payment. You were not charged for it.',
    attempt: 'That attempt was not charged.',
    help: 'Contact Bayt Roasters',
    refund: 'Refund sent',
    late: ['We are returning your money', 'Your money was returned'],
  },
  ar: {
    merchant: 'محمصة البيت',
    receipt: 'تم الدفع بنجاح',
    declined: 'رفض البنك هذه العملية. لم يُخصم شيء في هذه العملية.',
    attempt: 'لم يُخصم شيء في تلك المحاولة.',
    help: 'تواصل مع \u2068محمصة البيت',
    refund: 'أُرسل المبلغ المسترد',
    late: ['نعيد إليك مبلغك', 'أُعيد إليك مبلغك'],
  },
};

let marra: TestEngine;
let smtp: MailServer;

const setProfile = (data: object) =>
  marra.engine.database.prisma.merchant.update({ where: { id: marra.merchantId }, data });

beforeAll(async () => {
  [marra, smtp] = await Promise.all([startTestEngine(), startMailServer()]);
});
beforeEach(async () => {
  sendMailThrough(marra.engine, smtp.url);
  await setProfile(PROFILE);
});
afterAll(async () => {
  await marra.stop();
  await smtp.stop();
});

const newAddress = () => `${randomUUID()}@customer.example`;

function create(request: Partial<CreatePaymentRequest> = {}) {
  return marra.create({ amount: 18_600, currency: 'KWD', customer: { email: newAddress() }, ...request });
}

async function mailsOf(payment: Payment) {
  await runJobs(marra.engine, CUSTOMER_MAIL);
  return smtp.to(payment.customerEmail as string);
}

const headlinesOf = async (payment: Payment) => (await mailsOf(payment)).map(({ text }) => text?.split('\n')[0]);

async function notesOf({ id }: Payment) {
  const { events } = await readTimeline(marra.engine.database, id, { limit: 100 });
  return events.filter(({ type }) => type.startsWith('notice.'));
}

async function askProvider(payment: Payment) {
  const current = await marra.load(payment);
  const action = { type: 'check', operationId: current.operations[0]?.id as string } as const;
  await changeAndFollow(marra.engine, current, action, { actor: 'provider', requestId: null });
}

/** The provider's answer is lost, and a worker learns it a minute later. */
async function attemptAndLeave(payment: Payment, source: string) {
  const cut = marra.proxy.cutReply({ path: /charges/, count: Number.POSITIVE_INFINITY });
  await marra.attempt(payment, source);
  expect(await mailsOf(payment)).toEqual([]);
  cut.release();
  const statusLater = async () => {
    await marra.workAfter(MINUTE_MS);
    return (await marra.load(payment)).status;
  };
  await expect.poll(statusLater).toMatch(/open|succeeded/);
}

describe.each(LOCALES)('in %s', (locale) => {
  const words = WORDS[locale];

  test('a receipt has the items, the card and the time in the merchant’s zone', async () => {
    const payment = await create({ locale, source: 'tok_ok', items: ITEMS });
    const [mail, ...others] = await mailsOf(payment);
    const paidAt = payment.operations[0]?.resolvedAt as Date;
    const inRiyadh = new Date(paidAt.getTime() + 180 * MINUTE_MS).toISOString().slice(11, 16);

    expect(others).toEqual([]);
    expect(mail?.subject).toContain(words.receipt);
    expect(mail?.from?.value).toEqual([{ name: words.merchant, address: 'pay@marra.example' }]);
    expect(mail?.replyTo?.value[0]?.address).toBe('help@bayt.example');
    expect(mail?.html).toContain(`lang="${locale}" dir="${locale === 'ar' ? 'rtl' : 'ltr'}"`);
    const facts = ['18.600', '15.000', 'Coffee', 'تمر سكري', 'Visa •••• 4242', inRiyadh, `/pay/${payment.token}`];
    for (const fact of [...facts, groupReference(payment.reference), words.help]) {
      expect(mail?.text).toContain(fact);
      expect(mail?.html).toContain(fact);
    }
  });

  test('a success after they left is one receipt, however often it is heard', async () => {
    const payment = await create({ locale });
    await attemptAndLeave(payment, 'tok_ok');
    await Promise.all([askProvider(payment), askProvider(payment)]);

    expect(await headlinesOf(payment)).toEqual([words.receipt]);
    expect(await marra.moved(payment)).toEqual([['charge', 18_600]]);
  });

  test('a failure after they left speaks of that attempt alone', async () => {
    const payment = await create({ locale });
    await attemptAndLeave(payment, 'tok_declined');

    expect(await mailsOf(payment)).toMatchObject([{ text: expect.stringContaining(words.attempt) }]);
  });

  test('a final failure gives the reason', async () => {
    const payment = await create({ locale, source: 'tok_declined' });

    expect(await mailsOf(payment)).toMatchObject([{ text: expect.stringContaining(words.declined) }]);
  });

  test('a refund has its own amount', async () => {
    const payment = await create({ locale, source: 'tok_ok' });
    await mailsOf(payment);
    await marra.request(payment, { type: 'refund', amount: 3_600 });

    expect(await headlinesOf(payment)).toEqual([words.receipt, words.refund]);
    expect((await mailsOf(payment))[1]?.text).toContain('3.600');
  });

  test('late money is told of, and a failure mailed after it does not say "not charged"', async () => {
    const payment = await create({ locale, source: 'tok_declined' });
    await marra.sandbox.outside({ type: 'late_charge', reference: payment.reference });
    await askProvider(payment);

    await expect.poll(() => headlinesOf(payment)).toEqual(expect.arrayContaining(words.late));
    const texts = (await mailsOf(payment)).map(({ text }) => text);
    expect(texts).toHaveLength(3);
    expect(texts.join()).not.toContain(words.declined);
  });
});

describe('a notice that the payment has left behind is not mailed', () => {
  test('a failed attempt, once another card has paid', async () => {
    const payment = await create();
    await attemptAndLeave(payment, 'tok_declined');
    await marra.attempt(await marra.load(payment));

    expect(await waitingJobs(marra.engine, CUSTOMER_MAIL)).toHaveLength(2);
    expect(await headlinesOf(payment)).toEqual(['Payment received']);
  });

  test('a hold, once it is canceled', async () => {
    const [held, canceled] = [
      await create({ source: 'tok_ok', capture: 'manual' }),
      await create({ source: 'tok_ok', capture: 'manual' }),
    ];
    await marra.request(canceled, { type: 'cancel' });

    expect(await headlinesOf(held)).toEqual(['Payment approved']);
    expect(await mailsOf(canceled)).toMatchObject([{ text: expect.stringMatching(/was canceled.*as pending/) }]);
  });

  test('a refund, once it has come back', async () => {
    const payment = await create({ source: 'tok_ok' });
    await marra.request(payment, { type: 'refund', amount: null });
    await marra.sandbox.outside({ type: 'refund_fails', reference: payment.reference });
    await askProvider(payment);

    await expect.poll(async () => (await marra.load(payment)).amountRefunded).toBe(0);
    expect((await headlinesOf(payment)).sort()).toEqual(['A refund did not arrive', 'Payment received']);
  });
});

test('mail waits for a server that is down, and then goes once', async () => {
  const payment = await create({ source: 'tok_ok' });
  const eventId = (await waitingJobs(marra.engine, CUSTOMER_MAIL))[0]?.data.eventId as string;
  await smtp.stop();
  await runJobs(marra.engine, CUSTOMER_MAIL);
  expect(await notesOf(payment)).toEqual([]);

  smtp = await startMailServer({ port: smtp.port });
  await runJobs(marra.engine, CUSTOMER_MAIL);
  await mailCustomer(marra.engine, { eventId });

  expect(await mailsOf(payment)).toMatchObject([{ messageId: `<${eventId}@marra.example>` }]);
  const inbox = await listInbox(marra.engine.database, { paymentId: payment.id, limit: 10 });
  expect(inbox.items).toMatchObject([{ to: payment.customerEmail }]);
  const notes = await notesOf(payment);
  expect(notes).toMatchObject([{ type: 'notice.sent', detail: { notice: 'receipt' } }]);
  expect(JSON.stringify(notes)).not.toContain('@');
});

test('a recipient that does not exist is not tried again', async () => {
  const payment = await create({ source: 'tok_ok' });
  smtp.refusals.set(payment.customerEmail as string, [550, '5.1.1 No such user']);

  expect(await mailsOf(payment)).toEqual([]);
  expect(await waitingJobs(marra.engine, CUSTOMER_MAIL)).toEqual([]);
  expect(await notesOf(payment)).toMatchObject([{ type: 'notice.refused', detail: { code: 'smtp_550' } }]);
});

test.each([
  [451, '4.3.0 Try later'],
  [554, '5.7.1 Relaying denied'],
])('%i %s ends as a dead letter, without the address', async (code, text) => {
  const payment = await create({ source: 'tok_ok' });
  smtp.refusals.set(payment.customerEmail as string, [code, text]);
  await exhaustJobs(marra.engine, CUSTOMER_MAIL);

  const letters = await marra.engine.database.prisma.deadLetter.findMany({ where: { paymentId: payment.id } });
  expect(letters).toMatchObject([
    { attempts: CUSTOMER_MAIL.retry.limit + 1, lastError: expect.stringContaining(text) },
  ]);
  expect(JSON.stringify(letters)).not.toContain(payment.customerEmail);
});

test('names stay text, in headers and in markup', async () => {
  await setProfile({ name: 'Shop" <other@else.example>\r\nBcc: other@else.example' });
  const items = [{ name: '<img src=x onerror=alert(1)>{amount}', quantity: 1, unit_amount: 18_600 }];
  const payment = await create({ source: 'tok_ok', items });
  const [mail] = await mailsOf(payment);

  expect(mail?.recipients).toEqual([payment.customerEmail]);
  expect(mail?.headers.has('bcc')).toBe(false);
  expect(mail?.from?.value).toEqual([
    { name: 'Shop" <other@else.example> Bcc: other@else.example', address: 'pay@marra.example' },
  ]);
  expect(mail?.html).toContain('&lt;img src=x onerror=alert(1)&gt;{amount}');
  expect(mail?.html).not.toMatch(/<img|<other/);
});

test('an address with a comma is not read as two', async () => {
  const other = newAddress();
  await mailsOf(await create({ source: 'tok_ok', customer: { email: `someone,${other}` } }));

  expect(smtp.to(other)).toEqual([]);
  expect(await waitingJobs(marra.engine, CUSTOMER_MAIL)).toEqual([]);
});

test('live mode gives no password to a server without TLS, and keeps no inbox', async () => {
  const passwords: unknown[] = [];
  const plain = await startMailServer({
    allowInsecureAuth: true,
    onAuth({ username, password }, _session, done) {
      passwords.push(password);
      done(null, { user: username });
    },
  });
  const url = plain.url.replace('//', '//marra:p%40ss@');
  const payment = await create({ source: 'tok_ok' });

  sendMailThrough(marra.engine, url, 'live');
  await runJobs(marra.engine, CUSTOMER_MAIL);
  expect(passwords).toEqual([]);
  expect((await listInbox(marra.engine.database, { paymentId: payment.id, limit: 1 })).items).toEqual([]);

  sendMailThrough(marra.engine, url, 'sandbox');
  await runJobs(marra.engine, CUSTOMER_MAIL);
  expect(passwords).toEqual(['p@ss']);
  await plain.stop();
});
