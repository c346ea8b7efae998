import { Argument, Command } from 'commander';
import { wholeNumber } from '@/e2e/simulation/options';
import { Copy } from './copy';
import { GUARDS } from './guards';

const command = new Command('npm run guards --')
  .description('Removes one guard at a time from a copy of the project, and shows what notices')
  .addArgument(new Argument('[guards...]', 'only these').choices(GUARDS.map(({ name }) => name)))
  .option('--payments <n>', 'the most to simulate for each guard', wholeNumber, 5_000)
  .parse();
const { payments } = command.opts();
const guards = GUARDS.filter(({ name }) => command.args.length === 0 || command.args.includes(name));

const copy = new Copy();
try {
  console.error('With every guard in place');
  const [alreadyFailing = copy.simulationFinding(payments)] = copy.failingTests(guards.map(({ tests }) => tests));
  if (alreadyFailing) throw new Error(`This fails already, so its failure would prove nothing: ${alreadyFailing}`);

  console.log('| Guard | Without it | Tests that fail | The first | The simulation |\n| --- | --- | --- | --- | --- |');
  for (const { name, without, patches, tests } of guards) {
    const [failing, finding] = copy.with(
      patches,
      () => [copy.failingTests([tests]), copy.simulationFinding(payments)] as const,
    );
    const row = [
      name,
      without,
      failing.length,
      failing.toSorted()[0] ?? '**None: it survives**',
      finding ?? '**Finds nothing**',
    ];
    console.log(`| ${row.join(' | ')} |`);
    if (failing.length === 0 || !finding) process.exitCode = 1;
  }
} finally {
  copy.remove();
}
