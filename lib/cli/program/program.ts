import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { EXIT } from '../exit';
import { projectPath } from '../project';
import { registerBooks } from './books';
import { registerIntegrating } from './integrating';
import { registerMaintaining } from './maintaining';
import { registerRunning } from './running';
import { registerSetup } from './setup';

const EPILOGUE = `
Examples:
  marra start
  marra merchant add "Bunn Roastery" --time-zone Asia/Riyadh
  marra lookup 4821 7305 9164
  marra audit --since 7d --json

Exit codes:
  ${EXIT.ok}  done, and nothing is wrong
  ${EXIT.findings}  done, with findings: a failed check, a difference, no such payment
  ${EXIT.notDone}  not done: a wrong option or setting, or something did not answer
  ${EXIT.several}  lookup found several payments

Settings come from the environment, and from .env in the current folder.
They are listed in ${projectPath('.env.example')}
The manual begins at ${projectPath('README.md')}`;

/** Each command loads its code when it runs, so that none pays for another's. */
export function createProgram({ isCheckout }: { isCheckout: boolean }): Command {
  const program = new Command('marra')
    .description('A checkout that charges once and says what happened.')
    .version(JSON.parse(readFileSync(projectPath('package.json'), 'utf8')).version)
    .helpCommand(false)
    .addHelpText('after', EPILOGUE)
    // Commander's own code for a mistyped option would pass for findings.
    .exitOverride(({ exitCode }) => process.exit(exitCode && EXIT.notDone));

  registerRunning(program.commandsGroup('Run:'));
  registerSetup(program.commandsGroup('Set up:'));
  registerBooks(program.commandsGroup('Payments and books:'));
  registerIntegrating(program.commandsGroup('Integrate:'));
  if (isCheckout) registerMaintaining(program.commandsGroup('Work on Marra:'));
  return program;
}
