import { hash } from 'node:crypto';
import canonicalize from 'canonicalize';
import { parseItem } from 'structured-headers';
import type { z } from 'zod';
import type { KeyedCause } from '@/lib/payments/once';
import { readBody } from './input';
import { WrongRequest } from './problem';
import type { Caller, Exchange } from './route';
import { storedKey } from './stored-key';

const KEY = /^[\x20-\x7e]{8,255}$/;
const RULE = 'Idempotency-Key must be 8 to 255 printable ASCII characters, such as a UUID';

function unquote(header: string): unknown {
  // A bare UUID is not a structured field, so only a value that opens with a quote is parsed as one.
  if (!header.startsWith('"')) return header;
  try {
    return parseItem(header)[0];
  } catch {
    return null;
  }
}

function readIdempotencyKey(request: Request): string {
  const header = request.headers.get('idempotency-key');
  if (header === null) throw new WrongRequest('idempotency_key_required', { detail: RULE });
  const key = unquote(header);
  if (typeof key !== 'string' || !KEY.test(key)) throw new WrongRequest('idempotency_key_invalid', { detail: RULE });
  return key;
}

/** Reads a request's key and body, and binds the one to the other however the JSON was spaced or ordered. */
export async function readKeyed<Schema extends z.ZodType>(
  { request, cause, keyScope }: Exchange & Caller,
  target: string,
  schema: Schema,
): Promise<{ body: z.output<Schema>; cause: KeyedCause }> {
  const key = storedKey(readIdempotencyKey(request));
  const body = await readBody(request, schema);
  const fingerprint = hash('sha256', `${request.method} ${target} ${canonicalize(body)}`, 'base64url');
  return { body, cause: { key: { scope: keyScope, key, fingerprint }, ...cause } };
}
