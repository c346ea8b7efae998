import { type Backoff, backoffMs } from '@/lib/domain/backoff';
import { MarraError } from './results';
import type { Problem } from './shapes';

/** Marra itself answers within about five seconds. */
const DEFAULT_TIMEOUT_MS = 15_000;
const DEFAULT_MAX_SENDS = 5;
const RESEND_BACKOFF: Backoff = { firstMs: 500, maxMs: 8_000 };
/** Asked to stay away for longer, the client gives up instead of keeping its caller. */
const MAX_RETRY_AFTER_MS = 60_000;
/** A timer that is set for longer fires at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

export interface MarraOptions {
  /** Marra's `PUBLIC_URL`. */
  url: string;
  apiKey: string;
  /** For each send, to the end of its reply. By default, 15 seconds. */
  timeoutMs?: number | undefined;
  /** Of one request, counting the first. By default, 5. */
  maxSends?: number | undefined;
}

export interface CallOptions {
  signal?: AbortSignal | undefined;
}

export interface Call extends CallOptions {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** The segments after /api/v1, not yet escaped. */
  path: string[];
  /** A field that the reply must have. A proxy's own 200 does not. */
  expects: string;
  query?: Record<string, string | number | undefined> | undefined;
  json?: string | undefined;
  key?: string;
}

export type Answer =
  | { kind: 'resource'; status: number; body: unknown }
  | { kind: 'problem'; problem: Problem }
  | { kind: 'silence'; cause: unknown };

/** Ends early if the signal aborts. */
export function pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', end);
      resolve();
    };
    const timer = setTimeout(end, signal?.aborted ? 0 : ms);
    signal?.addEventListener('abort', end);
  });
}

export function requireWhole(name: string, value: number, least: number): number {
  if (Number.isInteger(value) && value >= least && value <= MAX_TIMER_MS) return value;
  throw new TypeError(`${name} must be a whole number from ${least} to ${MAX_TIMER_MS}`);
}

/** The header holds seconds or a date. */
function retryAfterMsOf({ headers }: Response): number {
  const value = headers.get('retry-after') ?? '';
  return Math.max(0, (/^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now()) || 0);
}

async function readAnswer(response: Response, expects: string): Promise<Answer> {
  const { ok, status } = response;
  const body = Object(await response.json());
  if (ok && expects in body) return { kind: 'resource', status, body };
  if (body.type === `urn:marra:problem:${body.code}` && body.status === status)
    return { kind: 'problem', problem: body };
  throw new Error(`A reply with status ${status} is not Marra's`);
}

function escapeSegment(segment: string): string {
  // These cannot be escaped, and would lead to another route.
  if (/^\.{0,2}$/.test(segment ?? '')) throw new TypeError(`"${segment}" is not an id`);
  return encodeURIComponent(segment);
}

/** Requests to one Marra, with one API key. */
export class Connection {
  readonly #base: string;
  readonly #apiKey: string;
  readonly #timeoutMs: number;
  readonly #maxSends: number;

  constructor({ url, apiKey, timeoutMs = DEFAULT_TIMEOUT_MS, maxSends = DEFAULT_MAX_SENDS }: MarraOptions) {
    if (!/^https?:\/\/[^@?#]+$/i.test(url) || !URL.canParse(url))
      throw new TypeError('url must be the http or https address of Marra, such as https://pay.shop.example');
    // Checked here, because the error that a header gives would quote the key.
    if (!/^\s*[!-~]+\s*$/.test(apiKey ?? '')) throw new TypeError('apiKey is missing or malformed');
    this.#base = `${url.trim().replace(/\/+$/, '')}/api/v1`;
    this.#apiKey = apiKey.trim();
    this.#timeoutMs = requireWhole('timeoutMs', timeoutMs, 1);
    this.#maxSends = requireWhole('maxSends', maxSends, 1);
  }

  /** Resends a read or a keyed request until its answer is not temporary. Any other is sent once. */
  async send(call: Call): Promise<Answer & { sends: number }> {
    const maxSends = call.method === 'GET' || call.key !== undefined ? this.#maxSends : 1;
    for (let sends = 1; ; sends++) {
      const { answer, retryAfterMs } = await this.#sendOnce(call);
      const isTemporary = answer.kind === 'problem' ? answer.problem.retry === 'same_key' : answer.kind === 'silence';
      if (!isTemporary || sends >= maxSends || retryAfterMs > MAX_RETRY_AFTER_MS) return { ...answer, sends };
      await pause(retryAfterMs + backoffMs(RESEND_BACKOFF, sends, Math.random()), call.signal);
      if (call.signal?.aborted) return { ...answer, sends };
    }
  }

  /** For a call that moves no money. */
  async ask<Resource>(call: Call): Promise<Resource> {
    const answer = await this.send(call);
    if (answer.kind === 'resource') return answer.body as Resource;
    call.signal?.throwIfAborted();
    throw answer.kind === 'problem' ? new MarraError(answer.problem) : new MarraError(null, answer.cause);
  }

  async #sendOnce(call: Call): Promise<{ answer: Answer; retryAfterMs: number }> {
    const { method, path, query = {}, json, key } = call;
    const url = new URL([this.#base, ...path.map(escapeSegment)].join('/'));
    for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, `${value}`);
    const headers = new Headers({ authorization: `Bearer ${this.#apiKey}`, accept: 'application/json' });
    if (json !== undefined) headers.set('content-type', 'application/json');
    if (key !== undefined) headers.set('idempotency-key', key);

    // Not AbortSignal.timeout: inside AbortSignal.any, Node 20 may collect it before it fires.
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(new Error(`No reply in ${this.#timeoutMs} ms`)), this.#timeoutMs);
    const signal = AbortSignal.any([deadline.signal, ...(call.signal ? [call.signal] : [])]);
    let retryAfterMs = 0;
    try {
      // A redirect would turn a POST into a GET, whose reply could pass for the POST's.
      const response = await fetch(url, { method, headers, body: json, signal, redirect: 'manual' });
      retryAfterMs = retryAfterMsOf(response);
      return { answer: await readAnswer(response, call.expects), retryAfterMs };
    } catch (cause) {
      return { answer: { kind: 'silence', cause }, retryAfterMs };
    } finally {
      clearTimeout(timer);
    }
  }
}
