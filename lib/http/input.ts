import type { z } from 'zod';
import type { FieldError } from '@/lib/contract/problems';
import { MAX_BODY_BYTES } from '@/lib/contract/requests';
import { parseJson } from './json';
import { namingFields, WrongRequest } from './problem';

const MAX_ERRORS_LISTED = 20;
const MAX_FIELD_NAME_LENGTH = 100;

function fieldErrors(issue: z.core.$ZodIssue): FieldError[] {
  const name = (...path: PropertyKey[]): string => path.join('.').slice(0, MAX_FIELD_NAME_LENGTH) || 'body';
  if (issue.code !== 'unrecognized_keys') return [{ field: name(...issue.path), message: issue.message }];
  return issue.keys.map((key) => ({ field: name(...issue.path, key), message: 'There is no such field' }));
}

function validate<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const all = result.error.issues.slice(0, MAX_ERRORS_LISTED).flatMap(fieldErrors).slice(0, MAX_ERRORS_LISTED);
  const errors = all.filter(({ field }, index) => all.findIndex((other) => other.field === field) === index);
  throw new WrongRequest('invalid_request', namingFields(errors));
}

/** Null if it is too large. Answers at the limit, so a body that never ends holds no more than that. */
async function readWithinLimit(request: Request): Promise<Uint8Array | null> {
  const declared = request.headers.get('content-length');
  if (Number(declared) > MAX_BODY_BYTES) return null;
  if (declared !== null || !request.body) return new Uint8Array(await request.arrayBuffer());

  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request.body.values({ preventCancel: true })) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) break;
    chunks.push(chunk);
  }
  if (size <= MAX_BODY_BYTES) return Buffer.concat(chunks);
  // Left unread, the rest would block the caller's next request on this connection.
  request.body.pipeTo(new WritableStream()).catch(() => {});
  return null;
}

/** Next leaves out the body of a request whose caller has gone, and a refund with no body is of everything. */
function isBodyLost(request: Request): boolean {
  const isDeclared = Number(request.headers.get('content-length')) > 0 || request.headers.has('transfer-encoding');
  return isDeclared && request.body === null;
}

export async function readBytes(request: Request): Promise<Uint8Array> {
  const bytes = await readWithinLimit(request).catch(() => {
    throw new WrongRequest('request_incomplete');
  });
  if (bytes?.length === 0 && isBodyLost(request)) throw new WrongRequest('request_incomplete');
  if (bytes) return bytes;
  throw new WrongRequest(
    'body_too_large',
    namingFields([{ field: 'body', message: `At most ${MAX_BODY_BYTES} bytes` }]),
  );
}

/** No body at all is read as an empty object. */
export async function readBody<Schema extends z.ZodType>(request: Request, schema: Schema): Promise<z.output<Schema>> {
  const bytes = await readBytes(request);
  if (bytes.length === 0) return validate(schema, {});
  if (!/^application\/json\s*(;|$)/i.test(request.headers.get('content-type') ?? '')) {
    throw new WrongRequest('unsupported_media_type', { detail: 'Send the header Content-Type: application/json' });
  }
  return validate(schema, parseJson(bytes));
}

export function bearerToken(authorization: string | null | undefined): string | undefined {
  return /^Bearer +(\S+)$/i.exec(authorization ?? '')?.[1];
}

export function readQuery<Schema extends z.ZodType>(request: Request, schema: Schema): z.output<Schema> {
  const given = new Map<string, string | string[]>();
  // One that is repeated becomes a list, which no schema takes, so that neither value is silently preferred.
  for (const [name, value] of new URL(request.url).searchParams) given.set(name, given.has(name) ? [] : value);
  return validate(schema, Object.fromEntries(given));
}
