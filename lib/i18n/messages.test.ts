import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { compileMessages } from './compile';

const ROOT = join(import.meta.dirname, 'messages');
const FOLDERS = readdirSync(ROOT);
const filesIn = (folder) => readdirSync(join(ROOT, folder)).filter((file) => file !== 'index.ts');

/** Throws on a message that does not parse. */
async function load(folder, file) {
  const [messages] = Object.values(await import(join(ROOT, folder, file)));
  return compileMessages(messages);
}

/** A compiled message is text or a list of parts. An argument or a tag is `[name, ...rest]`, and a choice is an object. */
function namesIn(message) {
  if (!Array.isArray(message)) return [];
  return message.filter(Array.isArray).flatMap(([name, ...rest]) => {
    const choices = rest.filter((part) => typeof part === 'object' && !Array.isArray(part));
    return [name, ...namesIn(rest), ...choices.flatMap(Object.values).flatMap(namesIn)];
  });
}

const argumentsOf = (messages) =>
  Object.fromEntries(Object.entries(messages).map(([key, message]) => [key, new Set(namesIn(message))]));

test('arguments are found inside tags and choices, and a broken message is refused', () => {
  const message = '{a} <b>{c, number}</b> {d, plural, one {{e}} other {# {f, select, other {{g}}}}}';
  expect(argumentsOf(compileMessages({ message }))).toEqual({ message: new Set('abcdefg') });
  expect(() => compileMessages({ message: '{a, plural, one {b}' })).toThrow();
});

describe.each(FOLDERS)('the messages of %s', (folder) => {
  const files = filesIn(folder);
  const pairs = files.filter((file) => /\ben\.ts$/.test(file)).map((file) => [file, file.replace('en.ts', 'ar.ts')]);

  test('are in pairs of files, one for each language', () => {
    expect(files).toContain('en.ts');
    expect(files.toSorted()).toEqual(pairs.flat().toSorted());
  });

  test.each(pairs)('%s and %s parse, and have the same keys with the same arguments', async (english, arabic) => {
    const [en, ar] = [await load(folder, english), await load(folder, arabic)];
    expect(argumentsOf(ar)).toEqual(argumentsOf(en));
    expect(Object.keys(en).filter((key) => (en[key] === '') !== (ar[key] === ''))).toEqual([]);
  });
});
