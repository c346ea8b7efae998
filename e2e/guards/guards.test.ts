import { existsSync, readFileSync } from 'node:fs';
import { transformSync } from 'esbuild';
import { expect, test } from 'vitest';
import { projectPath } from '@/lib/cli/project';
import { GUARDS, patched } from './guards';

test.each(GUARDS)('the guard "$name" can still be removed', ({ patches, tests }) => {
  expect(existsSync(projectPath(tests))).toBe(true);
  for (const patch of patches) {
    const text = patched(readFileSync(projectPath(patch.file), 'utf8'), patch);
    expect(() => transformSync(text, { loader: 'ts' })).not.toThrow();
  }
});

test('a patch whose text is gone, or is there twice, is an error', () => {
  const patch = { file: 'a.ts', find: 'check()', replace: '' };
  expect(() => patched('other()', patch)).toThrow('0 times');
  expect(() => patched('check(); check()', patch)).toThrow('2 times');
});
