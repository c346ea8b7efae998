import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { projectPath } from '@/lib/cli/project';
import { PAGES, quickStart, read } from './manual';

const prose = (page: string) => read(page).replace(/```.*?```/gs, '');
const captured = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, first = '']) => first);

/** As GitHub makes them. */
const anchorsOf = (page: string) =>
  captured(prose(page), /^#+ (.*)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{M}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

function resolves(from: string, link: string) {
  const [path, anchor] = link.split('#');
  const target = path ? join(dirname(from), path) : from;
  return existsSync(projectPath(target)) && (!anchor || anchorsOf(target).includes(anchor));
}

test.each(PAGES)('every relative link and anchor in %s resolves', (page) => {
  const links = captured(prose(page), /\]\((?!\w+:)([^)]+)\)/g);

  expect(links.filter((link) => !resolves(page, link))).toEqual([]);
});

test('every alert leads to a section of the manual', () => {
  const rules: { annotations: { runbook: string } }[] = parse(read('docs/alerts.yml')).groups[0].rules;
  const links = rules.map(({ annotations }) => annotations.runbook);

  expect(links.filter((link) => !link?.includes('#') || !resolves('README.md', link))).toEqual([]);
});

test('both READMEs show the same quick start', () => {
  expect(quickStart('README.ar.md')).toEqual(quickStart('README.md'));
});

test.each(['lib', 'e2e'])("the maintainer's page lists the folders of %s, and no others", (top) => {
  const listed = captured(read('docs/maintaining.md'), new RegExp(`^\\| \`${top}/([\\w-]+)/\``, 'gm'));
  const folders = readdirSync(projectPath(top), { withFileTypes: true }).filter((entry) => entry.isDirectory());

  expect(listed.sort()).toEqual(folders.map(({ name }) => name).sort());
});
