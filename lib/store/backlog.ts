import type { Database } from './database';

/** What is waiting, and for how long. */
export interface Backlog {
  unknown: number;
  unknownSeconds: number;
  lagSeconds: number;
  auditSeconds: number;
  findings: number;
  cases: Record<string, number>;
  deadLetters: Record<string, number>;
  queues: Record<string, { depth: number; seconds: number }>;
}

function ageOf(time: string): string {
  return `greatest(extract(epoch FROM $1::timestamptz - ${time}), 0)::float`;
}

function grouped(name: string, value: string, rows: string): string {
  return `(SELECT coalesce(json_object_agg(name, value), '{}')
    FROM (SELECT ${name} AS name, ${value} AS value FROM ${rows} GROUP BY 1) groups)`;
}

// Each part reads an index of the rows that wait, so the cost follows the backlog and not the history.
const STATEMENT = `
  SELECT unknown.*, audits.*,
    (SELECT ${ageOf('min(next_check_at)')} FROM operations) AS "lagSeconds",
    ${grouped('kind', 'count(*)', 'cases WHERE resolved_at IS NULL')} AS cases,
    ${grouped('queue', 'count(*)', 'dead_letters WHERE replayed_at IS NULL AND dismissed_at IS NULL')} AS "deadLetters",
    ${grouped(
      'name',
      `json_build_object('depth', count(*), 'seconds', ${ageOf('min(start_after)')})`,
      "pgboss.job WHERE state < 'active' AND NOT blocked",
    )} AS queues
  FROM (SELECT count(*)::int AS unknown, ${ageOf('min(created_at)')} AS "unknownSeconds"
      FROM operations WHERE status = 'verifying') unknown,
    (SELECT ${ageOf('min(coalesce(audited_until, created_at))')} AS "auditSeconds", coalesce(sum(findings), 0)::int AS findings
      FROM provider_accounts LEFT JOIN books_checks ON provider_account_id = id) audits`;

export async function readBacklog({ pool }: Database, now: Date): Promise<Backlog> {
  return (await pool.query(STATEMENT, [now])).rows[0];
}
