import { Gauge, Registry } from 'prom-client';
import { CASE_KINDS } from '@/lib/domain/case';
import type { BreakerState } from '@/lib/payments/breaker';
import { withDeadline } from '@/lib/payments/deadline';
import type { Engine } from '@/lib/payments/engine';
import { describeError } from '@/lib/platform/log';
import { type Backlog, readBacklog } from '@/lib/store/backlog';
import { QUEUES } from '@/lib/store/queues';

/** Well within Prometheus's usual ten seconds, so that a database that hangs is reported as down. */
const DATABASE_DEADLINE_MS = 5_000;
const BREAKER_STATES: BreakerState[] = ['closed', 'open', 'recovering'];

type NewGauge = (name: string, help: string, ...labelNames: string[]) => Gauge;

/** How things stand at this moment: in this process, and in the database if it answers. */
export async function readGauges(engine: Engine): Promise<Registry> {
  const registry = new Registry();
  const gauge: NewGauge = (name, help, ...labelNames) => new Gauge({ name, help, labelNames, registers: [registry] });

  const breaker = gauge('marra_breaker_state', 'The state that a breaker is in has 1', 'provider', 'account', 'state');
  const inFlight = gauge('marra_provider_calls_in_flight', 'Calls that await an answer', 'provider', 'account');
  for (const { id: account, provider, gate } of engine.accounts.inUse()) {
    inFlight.set({ provider, account }, gate.inFlight);
    for (const state of BREAKER_STATES) breaker.set({ provider, account, state }, Number(gate.breaker.state === state));
  }

  const backlog = await withDeadline(DATABASE_DEADLINE_MS, null, () =>
    readBacklog(engine.database, engine.now()),
  ).catch((error: unknown) => engine.log.warn({ error: describeError(error) }, 'could not read metrics'));
  gauge('marra_database_up', 'Whether the database answered this scrape').set(backlog ? 1 : 0);
  if (backlog) addBacklog(gauge, backlog);
  return registry;
}

function addBacklog(gauge: NewGauge, backlog: Backlog): void {
  gauge('marra_unknown_outcomes', 'Operations that are being verified').set(backlog.unknown);
  gauge('marra_unknown_outcome_oldest_seconds', 'The age of the oldest of them').set(backlog.unknownSeconds);
  gauge('marra_resolver_lag_seconds', 'How long the most overdue check has waited for a worker').set(
    backlog.lagSeconds,
  );
  gauge('marra_audit_age_seconds', 'Time since the daily audit of the account that has waited longest').set(
    backlog.auditSeconds,
  );
  gauge('marra_audit_findings', "Findings of each account's last daily audit, added up").set(backlog.findings);

  const cases = gauge('marra_open_cases', 'Cases that await a decision', 'kind');
  for (const kind of CASE_KINDS) cases.set({ kind }, backlog.cases[kind] ?? 0);

  const depth = gauge('marra_queue_depth', 'Jobs that wait, for a worker or for their next try', 'queue');
  const age = gauge('marra_queue_oldest_seconds', 'How long the most overdue job has waited for a worker', 'queue');
  const dead = gauge('marra_dead_letters', 'Jobs out of retries that are neither replayed nor dismissed', 'queue');
  for (const { name: queue } of QUEUES) {
    depth.set({ queue }, backlog.queues[queue]?.depth ?? 0);
    age.set({ queue }, backlog.queues[queue]?.seconds ?? 0);
    dead.set({ queue }, backlog.deadLetters[queue] ?? 0);
  }
}
