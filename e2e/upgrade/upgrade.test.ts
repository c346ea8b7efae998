import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { verifyPassword } from 'better-auth/crypto';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { TestDatabase } from '@/e2e/support/database';
import { databaseFromDump } from '@/e2e/support/dump';
import { testFolder } from '@/e2e/support/postgres';
import { auditAccount } from '@/lib/books/audit';
import { HOUR_MS, MINUTE_MS } from '@/lib/domain/limits';
import { PAYMENT_STATUSES } from '@/lib/domain/status';
import { startReceiver, verified } from '@/lib/notify/webhooks.fixtures';
import { replayDeadLetters } from '@/lib/store/dead-letters';
import { MERCHANT_WEBHOOK } from '@/lib/store/queues';
import { exhaustJobs } from '@/lib/worker/jobs.fixtures';
import { type Installation, openInstallation } from './installation';
import type { Manifest } from './make';

const FIXTURES = join(import.meta.dirname, 'fixtures');

describe.each(readdirSync(FIXTURES))('a database made at %s', (name) => {
  const read = (file: string) => readFileSync(join(FIXTURES, name, file), 'utf8');
  const { madeAt, apiKey, operator, endpoint, orders, said }: Manifest = JSON.parse(read('manifest.json'));
  let database: TestDatabase;
  let old: Installation;

  beforeAll(async () => {
    database = await databaseFromDump(read('database.sql'));
    const sandboxFolder = testFolder();
    copyFileSync(join(FIXTURES, name, 'journal.jsonl'), join(sandboxFolder, 'journal.jsonl'));
    old = await openInstallation(database.url, sandboxFolder, new Date(madeAt));
  });
  afterAll(async () => {
    await old?.stop();
    await database?.drop();
  });

  test('opens whole, keeps its keys, resolves its payments and sends its webhooks', async () => {
    const { engine, clock } = old;
    expect(new Set(said.payments.map(({ status }) => status))).toEqual(new Set(PAYMENT_STATUSES));
    for (const kept of [said.cases, said.deadLetters, said.jobs, said.ledger]) expect(kept).not.toEqual([]);
    expect(await old.read(apiKey)).toMatchObject(said);
    const { password } = await engine.database.prisma.operatorAccount.findFirstOrThrow();
    expect(await verifyPassword({ hash: password ?? '', password: operator.password })).toBe(true);

    for (const ms of [MINUTE_MS, MINUTE_MS, 20 * MINUTE_MS, HOUR_MS]) await old.workAfter(ms);
    for (const { id, order_id: order, reference } of said.payments) {
      const { request, fate } = orders[order ?? ''];
      const reply = await old.api(apiKey, 'payments', { key: `order ${order}`, body: request });
      const payment = reply.payment ?? reply;
      const moved = (await old.sandbox.movements(reference)).map(({ kind, amount }) => [kind, amount]);
      expect({ order, id: payment.id, status: payment.status, moved }).toEqual({ order, id, ...fate });
      expect(reply.code).toBe(order === 'declined' || order === 'challenged' ? 'payment_declined' : undefined);
      for (const refund of payment.refunds) expect(refund.status).toBe('succeeded');
    }

    const account = await engine.database.prisma.providerAccount.findFirstOrThrow();
    const receiver = await startReceiver();
    await engine.endpoints.update({ id: endpoint.id, merchantId: account.merchantId }, { url: receiver.url });
    expect(await replayDeadLetters(engine.database, {}, engine.now())).toBe(said.deadLetters.length);
    await exhaustJobs(engine, MERCHANT_WEBHOOK).finally(receiver.stop);
    const delivered = receiver.deliveries.map((delivery) => verified(endpoint.secret, delivery).id);
    expect(delivered).toEqual(expect.arrayContaining(said.events.data.map(({ id }: { id: string }) => id)));

    // The sandbox dates what it has just moved by the real clock.
    clock.ms = Math.max(clock.ms, Date.now());
    const audit = await auditAccount(engine, account.id, { since: new Date(0) });
    expect([audit.findings.listed, audit.unsettled.listed]).toEqual([[], []]);
  });
});
