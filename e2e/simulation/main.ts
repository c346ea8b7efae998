import { randomInt } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { Command } from 'commander';
import { MAX_NUMBER, wholeNumber } from './options';
import { ORDERS_PER_WORLD } from './outcome';
import { describeFailure, Report } from './report';
import { simulate } from './simulate';

const WORLDS_BETWEEN_NEWS = 200;

const { seed, payments, threads, trace, keepGoing } = new Command('npm run simulate --')
  .description('Runs Marra through seeded faults on a virtual clock, and checks all that it says against the provider')
  .option('--seed <n>', 'of the first world; random unless given', wholeNumber, randomInt(1, MAX_NUMBER))
  .option('--payments <n>', `at least this many, in worlds of ${ORDERS_PER_WORLD}`, wholeNumber, 10_000)
  .option('--threads <n>', 'worlds that run at once', wholeNumber, availableParallelism())
  .option('--trace', 'print every message, commit and fault')
  .option('--keep-going', 'do not stop at the first failure')
  .parse()
  .opts();

console.error(`Simulating ${payments.toLocaleString('en')} payments from seed ${seed}`);
const report = new Report();
let worlds = 0;
await simulate({ seed, payments, threads, isTraced: trace }, (outcome) => {
  report.add(outcome);
  if (outcome.trace) console.log(outcome.trace.join('\n'));
  if (outcome.failure) console.log(`${describeFailure(outcome)}\n`);
  if (++worlds % WORLDS_BETWEEN_NEWS === 0) console.error(`${(worlds * ORDERS_PER_WORLD).toLocaleString('en')} done`);
  return outcome.failure && !keepGoing ? 'stop' : 'go on';
});

const { user, system } = process.cpuUsage();
const cpuSeconds = (user + system) / 1e6;
console.log(report.toMarkdown());
console.error(
  `${cpuSeconds.toFixed(1)} CPU-seconds, ${Math.round((worlds * ORDERS_PER_WORLD) / cpuSeconds)} payments in each`,
);
process.exitCode = report.failures > 0 ? 1 : 0;
