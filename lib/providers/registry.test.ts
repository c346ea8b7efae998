import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PROVIDERS } from './registry';

const REGISTRIES = ['lib/providers/registry.ts', 'lib/providers/card-forms.ts'];
/** These make the demo's account and break its calls in the lab. It is at the sandbox by its nature. */
const DEMO = ['app/shop/lab/runs.ts', 'lib/cli/demo.ts', 'lib/cli/sandbox-webhooks.ts'];

const sources = ['app', 'lib']
  .flatMap((top) => readdirSync(top, { recursive: true, encoding: 'utf8' }).map((path) => `${top}/${path}`))
  .filter((path) => /\.tsx?$/.test(path) && !/\.(test|fixtures)\.|\/generated\//.test(path))
  .concat('proxy.ts');

/** An import from its folder, its name as a string or a key, or a provider compared with it. */
function mentionOf(name: string): RegExp {
  // "sandbox" is also a mode and a program.
  const named = name === 'sandbox' ? `provider: '${name}'` : `['"\`]${name}['"\`]|\\b${name}:`;
  return new RegExp(`(providers|\\.)/${name}/|PROVIDERS\\.${name}|${named}|\\bprovider(\\.name)? [!=]== '${name}'`);
}

test.each(Object.keys(PROVIDERS))('only its own folder and the two registries know of %s', (name) => {
  const knowing = sources.filter(
    (path) => !path.startsWith(`lib/providers/${name}/`) && mentionOf(name).test(readFileSync(path, 'utf8')),
  );
  expect(knowing.sort()).toEqual([...REGISTRIES, ...(name === 'sandbox' ? DEMO : [])].sort());
});
