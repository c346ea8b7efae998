import { readdirSync, readFileSync } from 'node:fs';
import { projectPath } from '@/lib/cli/project';

export const read = (path: string) => readFileSync(projectPath(path), 'utf8');

export const PAGES = ['.', 'docs'].flatMap((folder) =>
  readdirSync(projectPath(folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `${folder}/${name}`),
);

/** The commands in a README's first shell block, without their comments. */
export function quickStart(readme: string): string[] {
  const [, block = ''] = /```sh\n(.*?)\n```/s.exec(read(readme)) ?? [];
  return block.split('\n').map((line) => line.replace(/\s+#.*/, ''));
}
