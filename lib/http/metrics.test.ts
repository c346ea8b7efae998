import { readFileSync } from 'node:fs';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { parse } from 'yaml';
import { projectPath } from '@/lib/cli/project';
import { HOUR_MS } from '@/lib/domain/limits';
import { createEngine } from '@/lib/payments/engine';
import { keyed, startTestEngine, type TestEngine } from '@/lib/payments/engine.fixtures';
import { openDatabase } from '@/lib/store/database';
import { scrape } from './metrics';

const TOKEN = 'only-for-these-tests';

let t: TestEngine;
beforeEach(async () => {
  t = await startTestEngine({ isPinged: true });
});
afterEach(() => t.stop());

const asking = (authorization: string) => new Request('http://127.0.0.1/api/metrics', { headers: { authorization } });
const text = async (engine = t.engine) => (await scrape(engine, TOKEN, asking(`Bearer ${TOKEN}`))).text();

async function samples(engine = t.engine) {
  const lines = [...(await text(engine)).matchAll(/^marra_(\S+) (\S+)$/gm)];
  return Object.fromEntries(lines.map(([, name, value]) => [name, Number(value)]));
}

test.each([
  [null, 'Bearer ', 404],
  [null, 'Bearer null', 404],
  [TOKEN, '', 401],
  [TOKEN, `Bearer ${TOKEN}x`, 401],
])('with the token %s, "%s" gets %i', async (token, authorization, status) => {
  expect((await scrape(t.engine, token, asking(authorization))).status).toBe(status);
});

test('an unknown outcome shows with its age, its case and, in the end, its time to resolution', async () => {
  const cause = keyed();
  t.proxy.cutReply({ method: 'POST', path: '/v1/charges' });
  const lookups = t.proxy.answer({ path: '/v1/charges/lookup', count: Number.POSITIVE_INFINITY }, 503);
  const request = { source: 'tok_ok', customer: { email: 'payer@example.com' } };
  await t.create(request, cause);
  await t.create(request, cause);
  const closes = t.proxy.answer({ path: '/v1/charges/close', count: Number.POSITIVE_INFINITY }, 503);
  await t.workAfter(HOUR_MS);
  await t.workAfter(HOUR_MS);

  const during = await samples();
  expect(during).toMatchObject({
    unknown_outcomes: 1,
    replays_total: 1,
    'open_cases{kind="overdue"}': 1,
    'provider_calls_total{provider="sandbox",call="send",outcome="unknown"}': 1,
  });
  expect(during.unknown_outcome_oldest_seconds).toBeGreaterThanOrEqual(3600);

  lookups.release();
  closes.release();
  await expect
    .poll(() => t.workAfter(HOUR_MS).then(() => samples()))
    .toMatchObject({
      unknown_outcomes: 0,
      unknown_outcome_oldest_seconds: 0,
      'open_cases{kind="overdue"}': 0,
      'resolution_seconds_count{kind="charge",was_unknown="true"}': 1,
      'queue_depth{queue="customer-mail"}': 1,
      [`breaker_state{provider="sandbox",account="${t.providerAccountId}",state="open"}`]: 0,
    });
});

test('without the database, a process still reports on itself, and claims nothing about the backlog', async () => {
  const database = openDatabase(t.engine.database.pool.options.connectionString ?? '');
  await database.pool.end();

  expect(await samples(createEngine({ ...t.parts, database }))).toEqual({ replays_total: 0, database_up: 0 });
});

test('every metric that the alert rules name is exposed, and the manual lists them all', async () => {
  const exposed = [...(await text()).matchAll(/^# TYPE (\w+) (\w+)$/gm)];
  const series = exposed.flatMap(([, name, type]) =>
    type === 'histogram' ? [`${name}_bucket`, `${name}_count`, `${name}_sum`] : name,
  );
  const { groups } = parse(readFileSync(projectPath('docs/alerts.yml'), 'utf8'));
  const named = groups[0].rules.flatMap(({ expr }: { expr: string }) => expr.match(/marra_\w+/g));
  const manual = readFileSync(projectPath('docs/operations.md'), 'utf8');

  expect(named).not.toEqual([]);
  expect(named.filter((name: string) => !series.includes(name))).toEqual([]);
  expect(exposed.filter(([, name]) => !manual.includes(`\`${name}\``))).toEqual([]);
});
