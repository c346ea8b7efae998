import { Counter, Histogram, Registry } from 'prom-client';

const REQUEST_SECONDS = [0.01, 0.05, 0.25, 1, 5, 25];
const RESOLUTION_SECONDS = [0.1, 0.5, 2, 5, 15, 60, 300, 1_800, 21_600, 86_400];

/** What one process has counted since it started. */
export class Metrics {
  readonly registry = new Registry();

  readonly requests = new Histogram({
    name: 'marra_request_seconds',
    help: 'API requests, by how long they took',
    labelNames: ['method', 'route', 'status'],
    buckets: REQUEST_SECONDS,
    registers: [this.registry],
  });

  readonly resolutions = new Histogram({
    name: 'marra_resolution_seconds',
    help: 'From the start of an operation to its known outcome',
    labelNames: ['kind', 'was_unknown'],
    buckets: RESOLUTION_SECONDS,
    registers: [this.registry],
  });

  readonly replays = new Counter({
    name: 'marra_replays_total',
    help: 'Requests answered from an idempotency key that was already used',
    registers: [this.registry],
  });

  readonly providerCalls = new Counter({
    name: 'marra_provider_calls_total',
    help: 'Calls to providers about operations',
    labelNames: ['provider', 'call', 'outcome'],
    registers: [this.registry],
  });

  readonly shed = new Counter({
    name: 'marra_shed_requests_total',
    help: 'Requests turned away before they were read',
    labelNames: ['limit'],
    registers: [this.registry],
  });

  readonly blockedCharges = new Counter({
    name: 'marra_blocked_charges_total',
    help: 'New charges that Marra itself did not send',
    labelNames: ['reason'],
    registers: [this.registry],
  });
}
