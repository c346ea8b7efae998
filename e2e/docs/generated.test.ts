// `npm run docs` rewrites whatever these find stale.
import { parseEnv } from 'node:util';
import { expect, test } from 'vitest';
import type { z } from 'zod';
import { projectPath } from '@/lib/cli/project';
import { isFinal, isUnresolved, PAYMENT_STATUSES, type PaymentStatus, TRANSITIONS } from '@/lib/domain/status';
import { readSettings, SETTING_NAMES } from '@/lib/platform/settings';
import { VARIABLE_GROUPS } from '@/lib/platform/variables';
import { read } from './manual';

const GENERATED = /(?<=<!-- Written by `npm run docs` -->\n).*(?=<!-- End -->)/s;

const groups = VARIABLE_GROUPS.map(({ title, page, shape }) => ({
  title,
  page,
  settings: Object.entries<z.ZodType>(shape).map(([name, schema]) => ({
    name,
    meaning: schema.description,
    usual: String(schema.parse(undefined) ?? ''),
  })),
}));

async function expectPageToHold(page: string, lines: string[]) {
  expect(read(page)).toMatch(GENERATED);
  await expect(read(page).replace(GENERATED, () => `\n${lines.join('\n')}\n\n`)).toMatchFileSnapshot(projectPath(page));
}

test('.env.example is current', async () => {
  const lines = groups.flatMap(({ title, page, settings }) => [
    `# --- ${title} (docs/${page}) ---\n`,
    ...settings.map(({ name, meaning, usual }) => `# ${meaning}\n#${name}=${usual}\n`),
  ]);
  const heading = '# Copy this to .env, and uncomment what you change. The values shown are the defaults.\n';

  await expect([heading, ...lines].join('\n')).toMatchFileSnapshot(projectPath('.env.example'));
});

test('.env.example has every setting, and uncommenting them changes nothing', () => {
  const example = parseEnv(read('.env.example').replace(/^#(?=[A-Z])/gm, '')) as Record<string, string>;
  const given = { DATABASE_URL: 'postgresql://127.0.0.1/marra', MARRA_SECRET: 's'.repeat(32) };

  expect(Object.keys(example).sort()).toEqual([...SETTING_NAMES].sort());
  expect({ ...readSettings({ ...example, ...given }) }).toEqual({ ...readSettings(given) });
});

test('the settings reference is current', async () => {
  const rows = groups.flatMap(({ title, page, settings }) => [
    `| **[${title}](${page})** | | |`,
    ...settings.map(({ name, meaning, usual }) => `| \`${name}\` |${usual && ` \`${usual}\``} | ${meaning} |`),
  ]);

  await expectPageToHold('docs/running.md', ['| Setting | Default | Meaning |', '| --- | --- | --- |', ...rows]);
});

test('the state diagram is current', async () => {
  const unknown = PAYMENT_STATUSES.filter(isUnresolved);
  const arrows = PAYMENT_STATUSES.flatMap((from) => TRANSITIONS[from].map((to) => ({ from, to })));
  const inside = arrows.filter(({ from, to }) => isUnresolved(from) && isUnresolved(to));
  // An arrow that every status in the box has is drawn once, from the box.
  const origin = (from: PaymentStatus, to: PaymentStatus) =>
    isUnresolved(from) && unknown.every((other) => TRANSITIONS[other].includes(to)) ? 'unknown' : from;
  const outside = arrows.filter((arrow) => !inside.includes(arrow));

  await expectPageToHold('docs/how-it-works.md', [
    '```mermaid',
    'stateDiagram-v2',
    '  [*] --> open',
    '  state "Not known yet" as unknown {',
    ...inside.map(({ from, to }) => `    ${from} --> ${to}`),
    '  }',
    ...new Set(outside.map(({ from, to }) => `  ${origin(from, to)} --> ${to}`)),
    ...PAYMENT_STATUSES.filter(isFinal).map((status) => `  ${status} --> [*]`),
    '```',
  ]);
});
