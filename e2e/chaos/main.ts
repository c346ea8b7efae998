import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { ensureBuild } from '@/lib/cli/build';
import { exitAfter, stopRequested } from '@/lib/cli/exit';
import { plainReporter } from '@/lib/cli/reporter';
import { SetupError } from '@/lib/platform/setup-error';
import { TOPOLOGIES } from './databases';
import { type ChaosOptions, type ChaosResult, runChaos } from './run';

/** Long enough for every fault to strike once under load. */
const LEAST_SECONDS = 150;
const PAYMENTS_PER_SECOND = 100;
const RESOLVE_GOAL_SECONDS = 30;
const EXAMPLES = 3;

function wholeNumber(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('It must be a whole number, from 1.');
  return Number(text);
}

/** Each with whether it is as it must be. */
function rowsOf({ payments }: ChaosOptions, result: ChaosResult): [name: string, value: string, isSound?: boolean][] {
  const { broken, audit, resolvedSeconds, deliveredSeconds } = result;
  const none = (name: string, count: number, examples: string[] = []) =>
    [name, [count, ...examples.slice(0, EXAMPLES)].join(' '), count === 0] as [string, string, boolean];
  const faults = [...result.faults].sort().map(([name, count]) => `${name} ${count}`);
  return [
    ['Payments', `${result.orders} in ${result.faultSeconds.toFixed(0)} s`, result.orders === payments],
    ['Moved at the provider', `${result.charges} charges, ${result.refunds} refunds`],
    ['Requests', `${result.requests}, and ${result.resends} resends`],
    ['Merchant events received', String(result.webhooks)],
    ['Faults', faults.join(', ')],
    none('Money moved twice', broken.movedTwice.length, broken.movedTwice),
    none('Acknowledged and lost', broken.lost.length, broken.lost),
    none('False statuses', broken.falseStatus.length, broken.falseStatus),
    none('Merchant events lost', broken.eventsLost.length, broken.eventsLost),
    none('Crashes, 500s and pauses', result.crashes + result.internalErrors + result.pauses),
    [
      '`marra audit`',
      audit.code === 0 ? 'clean' : (audit.stdout + audit.stderr).replaceAll('\n', ' '),
      audit.code === 0,
    ],
    ['All resolved, after the last fault', `${resolvedSeconds.toFixed(1)} s`, resolvedSeconds <= RESOLVE_GOAL_SECONDS],
    ['All events delivered, after it', `${deliveredSeconds.toFixed(1)} s`],
  ];
}

async function chaos(options: ChaosOptions): Promise<void> {
  await ensureBuild(plainReporter);
  const folder = mkdtempSync(join(tmpdir(), 'marra-chaos-'));
  const cleanups: (() => unknown)[] = [];
  const say = (line: string) => console.error(`${new Date().toISOString().slice(11, 19)} ${line}`);
  say(`Logs are in ${folder}, which is deleted if all is well`);
  const interrupted = stopRequested().then(() => Promise.reject(new SetupError('Interrupted.')));
  try {
    const result = await Promise.race([runChaos(options, folder, (each) => cleanups.push(each), say), interrupted]);
    const rows = rowsOf(options, result);
    console.log(`| Chaos | ${options.topology}, seed ${options.seed} |\n| --- | --- |`);
    for (const [name, value, isSound] of rows)
      console.log(`| ${name} | ${value}${isSound === false ? ' **FAILED**' : ''} |`);
    if (rows.some(([, , isSound]) => isSound === false))
      throw new SetupError(`The run failed. Its logs are in ${folder}.`);
  } finally {
    for (const cleanup of cleanups.reverse()) await cleanup();
  }
  rmSync(folder, { recursive: true });
}

const given = new Command('npm run chaos --')
  .description('kill, freeze and cut off every process under load, and then check the money')
  .option('--payments <count>', 'how many', wholeNumber, 2_000)
  .option(
    '--seconds <count>',
    `spread them over this (default: ${PAYMENTS_PER_SECOND} a second, or ${LEAST_SECONDS})`,
    wholeNumber,
  )
  .option('--seed <number>', 'chooses the orders and the faults', wholeNumber, 1)
  .addOption(new Option('--topology <name>', 'what is behind DATABASE_URL').choices(TOPOLOGIES).default('direct'))
  .parse()
  .opts<ChaosOptions>();
await exitAfter(() => chaos({ seconds: Math.max(given.payments / PAYMENTS_PER_SECOND, LEAST_SECONDS), ...given }));
