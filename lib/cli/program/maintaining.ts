import type { Command } from 'commander';

/** These need the sources, which an installed package does not have. */
export function registerMaintaining(program: Command): void {
  program
    .command('dev')
    .description('as start, reloading when the code changes')
    .action(async () => (await import('../launch')).launch({ dev: true }));

  program
    .command('migration')
    .description('write a migration from prisma/schema')
    .argument('<name>', 'such as add_refunds')
    .option('--from <revision>', 'the git revision whose schema the migrations already build', 'HEAD')
    .action(async (name: string, { from }: { from: string }) => {
      const { writeMigration } = await import('../new-migration');
      console.log(`Wrote ${await writeMigration(name, from)}`);
    });

  program
    .command('build')
    .description('make the production build and marra/client')
    .action(async () => {
      await (await import('../build')).ensureBuild((await import('../reporter')).plainReporter);
      await (await import('../build-client')).buildClient();
    });

  // bin/prepare.js has done the work by the time any command runs.
  program.command('install').description('install dependencies and the database client');
}
