import type { ProblemCode } from '@/lib/contract/problems';
import { namingFields, WrongRequest } from './problem';

/** Several times what the largest valid request has. It bounds nesting, and the work of finding every mistake. */
const MAX_JSON_VALUES = 5_000;

const UTF8 = new TextDecoder('utf-8', { fatal: true });
const STRINGS = /"[^"\\]*(?:\\.[^"\\]*)*"/g;

function refusal(code: ProblemCode, message: string): WrongRequest {
  return new WrongRequest(code, namingFields([{ field: 'body', message }]));
}

function countKeys(value: unknown): number {
  let keys = 0;
  for (const pending = [value]; pending.length > 0; ) {
    const next = pending.pop();
    if (typeof next !== 'object' || next === null) continue;
    const inner = Object.values(next);
    if (!Array.isArray(next)) keys += inner.length;
    pending.push(...inner);
  }
  return keys;
}

function parse(bytes: Uint8Array): { value: unknown; text: string } {
  try {
    const text = UTF8.decode(bytes);
    return { value: JSON.parse(text), text };
  } catch {
    // The parser's own message quotes the body, which may hold anything.
    throw refusal('malformed_body', 'Must be JSON, in UTF-8');
  }
}

export function parseJson(bytes: Uint8Array): unknown {
  const { value, text } = parse(bytes);
  let [values, keys] = [0, 0];
  for (const mark of text.replace(STRINGS, '')) {
    if (mark === ':') keys += 1;
    else if (mark === ',' || mark === '[' || mark === '{') values += 1;
  }
  if (values > MAX_JSON_VALUES) throw refusal('invalid_request', `At most ${MAX_JSON_VALUES} values`);
  // Parsers disagree on which of two amounts counts, so one that checked this body may have seen the other.
  if (keys !== countKeys(value)) throw refusal('malformed_body', 'Must not give one key twice');
  return value;
}
