import { FAULTS } from './fault-kinds';
import { ORDERS_PER_WORLD, type Outcome } from './outcome';

const number = (value = 0) => value.toLocaleString('en');

function addTo(sums: Record<string, number>, more: Record<string, number>): void {
  for (const [name, count] of Object.entries(more)) sums[name] = (sums[name] ?? 0) + count;
}

export function describeFailure({ seed, failure }: Outcome): string {
  const { rule, message, reference, paymentId, timeline = [] } = failure ?? {};
  return [
    `Seed ${seed} breaks "${rule}": ${message}`,
    ...(reference ? [`Payment ${paymentId}, reference ${reference}. Its timeline, in seconds:`] : []),
    ...timeline.map((line) => `  ${line}`),
    `Replay: npm run simulate -- --seed ${seed} --payments ${ORDERS_PER_WORLD} --trace`,
  ].join('\n');
}

/** The sum of any number of worlds, whatever order they ended in. */
export class Report {
  readonly faults: Record<string, number> = {};
  readonly totals: Record<string, number> = {};
  failures = 0;
  private hash = 0n;

  add({ faults, totals, hash, failure }: Outcome): void {
    addTo(this.faults, faults);
    addTo(this.totals, totals);
    this.hash ^= BigInt(`0x${hash}`);
    if (failure) this.failures += 1;
  }

  toMarkdown(): string {
    const table = (head: string, rows: [string, number][]) =>
      [`| ${head} |`, '| --- | --- |', ...rows.map(([name, count]) => `| ${name} | ${number(count)} |`)].join('\n');
    const faults = Object.entries(FAULTS).map(([name, { what }]): [string, number] => [what, this.faults[name]]);
    const allFaults = Object.values(this.faults).reduce((sum, count) => sum + count, 0);
    const totals = Object.entries(this.totals).sort(([a], [b]) => a.localeCompare(b));
    return [
      table('Fault | Times', [...faults, ['All', allFaults]]),
      table('Result | Count', [...totals, ['Worlds that broke a rule', this.failures]]),
      `Trace hash: ${this.hash.toString(16)}`,
    ].join('\n\n');
  }
}
