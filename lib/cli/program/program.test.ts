import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { marra } from '../cli.fixtures';
import { projectPath } from '../project';
import { createProgram } from './program';

const commandsOf = (isCheckout: boolean) => createProgram({ isCheckout }).commands.map((command) => command.name());

test('an installed package has every command but those that need the sources', () => {
  const installed = commandsOf(false);

  expect(commandsOf(true).filter((name) => !installed.includes(name))).toEqual([
    'dev',
    'migration',
    'build',
    'install',
  ]);
});

test('the manual has a row for every command', () => {
  const manual = readFileSync(projectPath('docs/running.md'), 'utf8');

  expect(commandsOf(false).filter((name) => !new RegExp(`^\\| \`marra ${name}[ \`]`, 'm').test(manual))).toEqual([]);
});

test.each([
  ['--version', 0, /^\d+\.\d+\.\d+\S*\n$/],
  ['--help', 0, /Set up:[\s\S]*Exit codes:/],
  ['audti', 2, /Did you mean audit/],
  ['merchant list --jsno', 2, /Did you mean --json/],
  ['web', 2, /^PORT must be a whole number from 1 to 65535\.\n$/],
])('with a wrong PORT, `marra %s` exits %i', async (words, code, output) => {
  const ran = await marra({ PORT: 'eighty' }, words.split(' '));

  expect([ran.code, ran.stdout + ran.stderr]).toEqual([code, expect.stringMatching(output)]);
});
