import { afterAll, describe, expect, test } from 'vitest';
import { startTestEngine } from '@/lib/payments/engine.fixtures';
import { openInquiry } from './assistance';
import { resolveCase } from './case-work';
import { named, settled } from './desk.fixtures';
import { submitMove } from './moves';
import { listNotes } from './notes';
import { whileUnwritable } from './staff-log.fixtures';

const marra = await startTestEngine();
const { engine } = marra;
const { database, store } = engine;
afterAll(marra.stop);

const by = named('finance@shop.example');
const colleague = named('colleague@shop.example');

async function pay(request = {}) {
  const payment = await settled(marra, await marra.create({ source: 'tok_ok', ...request }));
  await marra.idle();
  return marra.load(payment);
}

const held = () => pay({ capture: 'manual' });

async function withCase() {
  const payment = await pay();
  await openInquiry(engine, payment, by, 'They called');
  return marra.load(payment);
}

const move = (kind) => (on, payment, who, reason) =>
  submitMove(on, who, payment, { kind, version: payment.version, amount: null, reason, withdraw: false });
const resolve = (on, { cases }, who, evidence) => resolveCase(on, cases[0], who, { reason: 'Agreed', evidence });

/** An engine whose commits are made by `commit`. */
const committing = (commit) => ({ ...engine, store: { ...store, commit } });
const die = () => Promise.reject(new Error('The process died'));

describe.each([
  ['refund', pay, move('refund')],
  ['capture', held, move('capture')],
  ['cancel', held, move('cancel')],
  ['inquiry', pay, openInquiry],
  ['evidence', withCase, resolve],
])('the words of kind %s', (kind, prepare, act) => {
  /** As the case's page shows them if there is a case, and as the payment's does if not. */
  async function shown(payment) {
    const [open] = (await marra.load(payment)).cases;
    const notes = await listNotes(database, open ? { caseId: open.id } : { paymentId: payment.id });
    return notes.filter((note) => note.kind === kind).map(({ author, body }) => [author, body]);
  }

  test('outlive a process that dies just after the commit', async () => {
    const payment = await prepare();
    const dying = committing((changes) => store.commit(changes).then(die));
    await expect(act(dying, payment, by, 'Mine')).rejects.toThrow('died');
    expect(await shown(payment)).toEqual([[by.email, 'Mine']]);
  });

  test('are not shown if it dies just before, and give way to those of the next try', async () => {
    const payment = await prepare();
    await expect(act(committing(die), payment, by, 'First')).rejects.toThrow('died');
    expect(await shown(payment)).toEqual([]);
    await act(engine, payment, by, 'Second');
    expect(await shown(payment)).toEqual([[by.email, 'Second']]);
  });

  test('are those of the colleague who was quicker', async () => {
    const payment = await prepare();
    let quicker: Promise<unknown> | undefined;
    const overtaken = committing(async (changes) => {
      quicker ??= act(engine, payment, colleague, 'Theirs');
      await quicker;
      return store.commit(changes);
    });
    await act(overtaken, payment, by, 'Mine');
    expect(await shown(payment)).toEqual([[colleague.email, 'Theirs']]);
    expect(await database.prisma.note.count({ where: { paymentId: payment.id, kind } })).toBe(1);
  });

  test('stop the action if they cannot be saved', async () => {
    const payment = await prepare();
    const failure = await whileUnwritable(database.pool, 'notes', () => act(engine, payment, by, 'Mine'));
    expect(String(failure)).toContain('unwritable');
    expect((await marra.load(payment)).version).toBe(payment.version);
  });
});

test('an inquiry that has to be decided again has its note on the case that was opened', async () => {
  const stale = await pay();
  await marra.request(stale, { type: 'refund', amount: 1 });
  expect(await openInquiry(engine, stale, by, 'They called')).toBe('opened');
  const [opened] = (await marra.load(stale)).cases;
  expect(await listNotes(database, { paymentId: stale.id })).toMatchObject([
    { caseId: opened.id, body: 'They called' },
  ]);
});

test('a refund that the merchant overtook shows no reason, though its refusal is on the timeline', async () => {
  const stale = await pay();
  await marra.request(stale, { type: 'refund', amount: 1 });
  expect(await move('refund')(engine, stale, by, 'Mine')).toEqual({ problem: 'changed' });
  expect(await listNotes(database, { paymentId: stale.id })).toEqual([]);
});
