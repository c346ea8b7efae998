import { z } from 'zod';
import type { Outcome } from '@/lib/domain/outcome';
import { parseJson } from '@/lib/providers/json';
import { exchange, type NoReply } from '@/lib/providers/transport';

/** Cloudflare stands in front of Moyasar, and turns some default agents away. */
const USER_AGENT = 'Marra';

/** `errors` is null, a string or a map of fields, and the list of types is open. */
const errorSchema = z.object({ type: z.string(), message: z.string().nullish(), errors: z.unknown().optional() });

/** By status and type together, since a bare status may be the word of a proxy on the way. */
const REFUSED_KEYS = ['401 authentication_error', '403 authentication_error', '405 account_inactive_error'];

/** Moyasar's own 400. It describes that one request, and none before it. */
export interface Refusal {
  kind: 'refused';
  type: string;
  /** All that it said, to be searched and never shown. */
  words: string;
}

export type Trouble = NoReply | Extract<Outcome, { kind: 'rejected' | 'absent' }>;
export type Reply<Body> = { kind: 'ok'; body: Body } | Refusal | Trouble;

export class Client {
  constructor(
    private readonly origin: string,
    private readonly key: string,
  ) {}

  /** A GET has nothing to refuse, so there a 400 is one more reply that we do not understand. */
  async get<Body>(
    path: string,
    schema: z.ZodType<Body>,
    signal: AbortSignal,
  ): Promise<{ kind: 'ok'; body: Body } | Trouble> {
    const reply = await this.ask('GET', path, undefined, schema, signal);
    return reply.kind === 'refused' ? { kind: 'unknown', reason: 'http_400' } : reply;
  }

  post<Body>(
    path: string,
    body: object | undefined,
    schema: z.ZodType<Body>,
    signal: AbortSignal,
  ): Promise<Reply<Body>> {
    return this.ask('POST', path, body, schema, signal);
  }

  /** For lists, whose callers try again by themselves. */
  async read<Body>(path: string, schema: z.ZodType<Body>, signal: AbortSignal): Promise<Body> {
    const reply = await this.get(path, schema, signal);
    if (reply.kind === 'ok') return reply.body;
    if (reply.kind === 'rejected') {
      throw new Error('Moyasar refused the secret key. A live one works only from the IP addresses in its dashboard');
    }
    throw new Error(`Moyasar did not answer: ${'reason' in reply ? reply.reason : reply.kind}`);
  }

  private async ask<Body>(
    method: 'GET' | 'POST',
    path: string,
    body: object | undefined,
    schema: z.ZodType<Body>,
    signal: AbortSignal,
  ): Promise<Reply<Body>> {
    const headers = {
      authorization: `Basic ${btoa(`${this.key}:`)}`,
      accept: 'application/json',
      'user-agent': USER_AGENT,
      ...(body && { 'content-type': 'application/json' }),
    };
    const request = { origin: this.origin, path: `/v1${path}`, method, headers, body: JSON.stringify(body) };
    const reply = await exchange(request, signal);
    if (reply.kind !== 'reply') return reply;

    const json = parseJson(reply.text);
    if (reply.status !== 200 && reply.status !== 201) return interpretError(reply.status, json);
    const parsed = schema.safeParse(json);
    return parsed.success ? { kind: 'ok', body: parsed.data } : { kind: 'unknown', reason: 'unreadable_reply' };
  }
}

function interpretError(status: number, json: unknown): Refusal | Trouble {
  const { data: error } = errorSchema.safeParse(json);
  if (REFUSED_KEYS.includes(`${status} ${error?.type}`)) return { kind: 'rejected', reason: 'credentials' };
  if (status === 404 && error?.type === 'record_not_found') return { kind: 'absent' };
  if (status !== 400 || !error) return { kind: 'unknown', reason: `http_${status}` };
  return { kind: 'refused', type: error.type, words: JSON.stringify([error.message, error.errors]) };
}
