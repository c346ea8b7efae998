import type { IncomingMessage } from 'node:http';
import type { HttpBindings } from '@hono/node-server';
import type { z } from 'zod';
import { Refusal } from './refusal';

export type NodeEnv = { Bindings: HttpBindings };

const MAX_BODY_BYTES = 16_384;

/** Reads from Node's own stream: building a web `Request` would cost more than the charge does. */
export function readText(incoming: IncomingMessage): Promise<string> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    incoming.on('data', (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes > MAX_BODY_BYTES) reject(new Refusal(413, 'body_too_large'));
      else chunks.push(chunk);
    });
    incoming.on('end', () => resolve(Buffer.concat(chunks).toString()));
    incoming.on('error', () => reject(new Refusal(400, 'incomplete_body')));
  });
}

export async function readJson(incoming: IncomingMessage): Promise<unknown> {
  const text = await readText(incoming);
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal(400, 'invalid_json');
  }
}

export function validate<Value>(schema: z.ZodType<Value>, input: unknown): Value {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const field = issue?.code === 'unrecognized_keys' ? issue.keys[0] : issue?.path.join('.');
  throw new Refusal(400, 'invalid_request', field || undefined);
}
