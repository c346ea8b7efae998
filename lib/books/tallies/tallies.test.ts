import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '@/lib/domain/limits';
import { keyed, startTestEngine, type TestEngine } from '@/lib/payments/engine.fixtures';
import { listMerchants } from '@/lib/store/merchants';
import { readBalances, readOverview } from '@/lib/support/overview';
import { searchPayments } from '@/lib/support/search';
import { startSeeded } from '@/lib/support/seeded.fixtures';
import { onOwnConnection } from '../connection';
import { updateTallies } from './update';

describe('with the real engine', () => {
  let t: TestEngine;
  beforeEach(async () => {
    t = await startTestEngine();
  });
  afterEach(() => t.stop());

  /** A pass leaves its work to the next if it meets a slow writer, so this goes on until nothing is left. */
  async function overview(now = t.engine.now()) {
    const { database } = t.engine;
    const behind = async () => {
      await updateTallies(database);
      const { rows } = await database.pool.query(`SELECT FROM tally_cursors WHERE position < CASE source
        WHEN 'events' THEN (SELECT max(id) FROM events) ELSE (SELECT max(serial) FROM ledger_transfers) END`);
      return rows.length;
    };
    await expect.poll(behind).toBe(0);
    return readOverview(database, await listMerchants(database), 7, now);
  }

  const settled = (payment, status) =>
    expect
      .poll(async () => {
        await t.workAfter(1_000);
        return (await t.load(payment)).status;
      })
      .toBe(status);

  test('each ending, duplicate and movement is counted once', async () => {
    const cause = keyed();
    const paid = await t.create({ source: 'tok_ok', order_id: 'one' }, cause);
    await t.create({ source: 'tok_ok', order_id: 'one' }, cause);
    await t.create({ source: 'tok_ok', order_id: 'one' });
    await settled(paid, 'succeeded');
    await t.request(paid, { type: 'refund', amount: 300 });
    await settled(await t.create({ source: 'tok_declined' }), 'failed');
    await t.request(await t.create(), { type: 'cancel' });
    await t.create();
    await expect.poll(async () => (await t.load(paid)).amountRefunded).toBe(300);
    await overview();

    const { totals, volumes, stale } = await overview();
    expect(totals).toMatchObject({ created: 4, paid: 1, failed: 1, closed: 1, replayed: 1, refused: 1 });
    expect([volumes, stale]).toEqual([[{ currency: 'SAR', amount: 1000n }], null]);
    expect(await t.moved(paid)).toEqual([
      ['charge', 1000],
      ['refund', 300],
    ]);
    expect(await readBalances(t.engine.database, await listMerchants(t.engine.database))).toEqual([
      { currency: 'SAR', accounts: { provider_balance: 700n, sales: -1000n, refunds: 300n } },
    ]);
  });

  test('a payment that is captured days later counts on the day that it was created', async () => {
    const held = await t.create({ source: 'tok_ok', capture: 'manual' });
    await settled(held, 'authorized');
    expect((await overview()).totals.paid).toBeUndefined();
    await t.workAfter(2 * DAY_MS + HOUR_MS);
    await t.request(held, { type: 'capture', amount: 400 });
    await settled(held, 'succeeded');

    const busy = (await overview()).days.filter(({ created, paid }) => created + paid > 0);
    expect(busy).toMatchObject([{ created: 1, paid: 1, volume: { SAR: 400n } }]);
  });

  test('a provider that stops answering is shown so, and its unknown outcome until it is resolved', async () => {
    t.proxy.cutReply({ count: Number.POSITIVE_INFINITY });
    const unknown = await t.create({ source: 'tok_ok' });
    await settled(unknown, 'verifying');
    expect(await overview()).toMatchObject({
      providers: [{ state: 'silent', answered: 0 }],
      verifying: { count: 1, oldest: [{ paymentId: unknown.id, kind: 'charge' }] },
    });

    await t.workAfter(6 * MINUTE_MS);
    t.proxy.reset();
    await settled(unknown, 'succeeded');
    expect(await overview()).toMatchObject({
      providers: [{ state: 'answering', answered: 1 }],
      verifying: { count: 0 },
      totals: { verified_4: 1 },
    });
    expect((await overview(new Date(t.engine.now().getTime() + HOUR_MS))).providers[0].state).toBe('idle');
  });

  test('an event that commits after one with a higher number is not passed over', async () => {
    const { id } = await t.create();
    const { database } = t.engine;
    const replay = `INSERT INTO events (payment_id, type, at, actor, detail) VALUES ('${id}', 'request.replayed', now(), 'merchant', '{}')`;
    await onOwnConnection(database, async (slow) => {
      await slow.query(`BEGIN; ${replay}; ROLLBACK; BEGIN; ${replay}`);
      await database.pool.query(replay);
      await updateTallies(database);
      await slow.query('COMMIT');
    });
    expect((await overview()).totals.replayed).toBe(2);
  });

  test('the sequences hand out one number at a time, which the cursors rest on', async () => {
    const { rows } = await t.engine.database.pool.query(`SELECT cache_size::int FROM pg_sequences
      WHERE sequencename IN ('events_id_seq', 'ledger_transfers_serial_seq')`);
    expect(rows).toEqual([{ cache_size: 1 }, { cache_size: 1 }]);
  });

  test('every request in a timeline finds its payment, though most of its events are not indexed', async () => {
    const by = (requestId, actor = 'merchant') => ({ ...keyed(), actor, requestId });
    const direct = await t.create({ source: 'tok_ok', capture: 'manual' }, by('req_1'));
    await settled(direct, 'authorized');
    await t.request(direct, { type: 'capture' }, by('req_2'));
    await settled(direct, 'succeeded');
    await t.request(direct, { type: 'refund' }, by('req_3'));
    await t.request(direct, { type: 'cancel' }, by('req_4'));
    const hosted = await t.create({}, by('req_5'));
    await t.attempt(hosted, 'tok_declined', by('req_6', 'customer'));
    await t.request(hosted, { type: 'cancel' }, by('req_7'));

    for (const n of [1, 2, 3, 4, 5, 6, 7]) {
      const { id } = n < 5 ? direct : hosted;
      expect(await searchPayments(t.engine.database, `REQ_${n}`)).toMatchObject({ payments: [{ id }] });
    }
  });
});

test('a year that workers count side by side, after a change of zone, equals a count of the payments', async () => {
  const { database, rows, stop } = await startSeeded({ 'Asia/Riyadh': 6_000, 'Asia/Kathmandu': 500 });
  try {
    await rows(`UPDATE merchants SET time_zone = 'America/New_York' WHERE time_zone = 'Asia/Riyadh'`);
    // Blocked at birth: it has failed, and has no change of status.
    await rows(`UPDATE payments SET status = 'failed' WHERE status = 'open'`);
    const merchants = await listMerchants(database);
    expect((await readOverview(database, merchants, 7, new Date())).stale).toEqual({ since: null });
    await Promise.all([1, 2, 3].map(() => updateTallies(database)));

    const tallied =
      await rows(`SELECT day::text, provider_account_id, metric, sum(count)::int AS count, sum(amount) AS amount
      FROM daily_tallies WHERE metric IN ('paid', 'failed', 'closed') GROUP BY 1, 2, 3 ORDER BY 1, 2, 3`);
    const counted = await rows(`SELECT (p.created_at AT TIME ZONE time_zone)::date::text AS day, provider_account_id,
        CASE status WHEN 'succeeded' THEN 'paid' WHEN 'failed' THEN 'failed' ELSE 'closed' END AS metric,
        count(*)::int, sum(amount_captured) AS amount
      FROM payments p JOIN merchants m ON m.id = merchant_id WHERE status <> 'verifying' GROUP BY 1, 2, 3 ORDER BY 1, 2, 3`);
    expect(counted.length).toBeGreaterThan(365);
    expect(tallied).toEqual(counted);
  } finally {
    await stop();
  }
});
