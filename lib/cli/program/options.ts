import { Option } from 'commander';

export const jsonOption = (): Option => new Option('--json', 'print the result as JSON');

export const examples = (...commands: string[]): string =>
  ['\nExamples:', ...commands.map((command) => `  marra ${command}`)].join('\n');
