import { afterAll, expect, test } from 'vitest';
import { ask, drawSamples, QUESTIONS } from '@/bench/console-questions';
import { openDatabase } from '@/lib/store/database';
import { startSeeded } from './seeded.fixtures';

// Few enough for ANALYZE to read every row of payments and operations, so that the plans do not hang on a sample.
const PAYMENTS = 12_000;
const BIG_TABLES = ['payments', 'operations', 'events', 'ledger_transfers', 'idempotency_keys'];

const { url, database, rows, stop } = await startSeeded({ 'Asia/Riyadh': PAYMENTS - 1_000, 'Europe/London': 1_000 });
afterAll(stop);
const [sample] = await drawSamples(database, 1);

async function statementsOf(question) {
  const statements = [];
  const watched = openDatabase(url);
  const query = watched.pool.query.bind(watched.pool);
  watched.pool.query = (first, values) => {
    statements.push(typeof first === 'string' ? { text: first, values } : first);
    return query(first, values);
  };
  await ask(watched, question).finally(() => watched.pool.end());
  return statements;
}

const nodesOf = (plan) => [plan, ...(plan.Plans ?? []).flatMap(nodesOf)];

test.each(Object.keys(QUESTIONS))('%s reads a small part of each big table, by an index', async (kind) => {
  const scans = [];
  for (const { text, values } of await statementsOf(QUESTIONS[kind](sample))) {
    const [{ 'QUERY PLAN': plans }] = await rows(`EXPLAIN (ANALYZE, FORMAT JSON) ${text}`, values);
    scans.push(...nodesOf(plans[0].Plan).filter((node) => BIG_TABLES.includes(node['Relation Name'])));
  }

  expect(scans).not.toEqual([]);
  for (const scan of scans) {
    expect(scan['Node Type'], scan['Relation Name']).not.toBe('Seq Scan');
    const read = (scan['Actual Rows'] + (scan['Rows Removed by Filter'] ?? 0)) * scan['Actual Loops'];
    expect(read, scan['Relation Name']).toBeLessThan(PAYMENTS / 4);
  }
});
