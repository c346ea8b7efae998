import { type Command, Option } from 'commander';
import { jsonOption } from './options';

const commands = (): Promise<typeof import('../commands')> => import('../commands');

export function registerRunning(program: Command): void {
  program
    .command('start')
    .summary('run everything on this machine')
    .description('Run the database, a web process, a worker and, in sandbox mode, the sandbox provider and a demo.')
    .action(async () => (await import('../launch')).launch({ dev: false }));

  program
    .command('web')
    .description('run one web process')
    .action(async () => (await commands()).web());

  program
    .command('worker')
    .description('run one worker')
    .action(async () => (await commands()).worker());

  program
    .command('sandbox')
    .description('run the sandbox provider')
    .action(async () => (await commands()).sandbox());

  program
    .command('migrate')
    .description('bring the database up to date')
    .action(async () => (await commands()).migrate());

  program
    .command('doctor')
    .summary('check the installation')
    .description('Check the settings, mail, database and provider keys. Exits 1 if a check fails.')
    .option('--provider', "with test keys, also charge, replay, decline, close and refund at the provider's sandbox")
    .addOption(jsonOption())
    .action(async (options) => (await import('../doctor/doctor')).doctor(options));

  program
    .command('restore')
    .summary('recover after restoring a backup')
    .description('After restoring a backup: pause, read back what the providers did since, and resume.')
    .option('--since <when>', 'when the backup was made, if Marra has run on it for more than a day')
    .option('--skip <account...>', 'leave out a provider account that can no longer be asked')
    .addOption(new Option('--nothing-lost', 'only resume: the database was moved whole').conflicts(['since', 'skip']))
    .addOption(jsonOption().conflicts('nothingLost'))
    .action(async (options) => (await import('../restore')).restore(options));
}
