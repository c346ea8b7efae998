import { setTimeout as sleep } from 'node:timers/promises';
import { Pool } from 'undici';

/** Twice as long as Marra lets a request wait for its provider. */
const REPLY_TIMEOUT_MS = 10_000;
const BACKOFF_MS = { first: 250, most: 4_000 };
/** About ten minutes of resends. */
const MAX_SENDS = 200;

export interface Call {
  method: 'GET' | 'POST';
  path: string;
  key?: string;
  body?: object;
  /** When to stop resending, by `Date.now()`. The reply is then null. */
  until?: number;
}

export type Client = ReturnType<typeof createClient>;

/** Resends as docs/api.md says: the same request under the same key, after a 429, a 5xx or no reply. */
export function createClient(url: string, apiKey: string) {
  const pool = new Pool(url, { headersTimeout: REPLY_TIMEOUT_MS, bodyTimeout: REPLY_TIMEOUT_MS });
  const counts = { requests: 0, resends: 0, internalErrors: 0, pauses: 0 };

  async function sendOnce({ method, path, key, body }: Call) {
    const headers = {
      'content-type': 'application/json',
      'idempotency-key': key,
      authorization: path.startsWith('/api/v1/') ? `Bearer ${apiKey}` : undefined,
    };
    const response = await pool.request({ method, path, headers, body: body && JSON.stringify(body) });
    const retryAfterMs = Number(response.headers['retry-after'] ?? 0) * 1_000;
    return { status: response.statusCode, retryAfterMs, body: JSON.parse(await response.body.text()) };
  }

  async function send(call: Call) {
    counts.requests += 1;
    for (let sends = 0; Date.now() < (call.until ?? Number.POSITIVE_INFINITY); sends++) {
      if (sends === MAX_SENDS) throw new Error(`${call.method} ${call.path} was never answered`);
      const reply = await sendOnce(call).catch(() => null);
      if (reply && reply.status < 500 && reply.status !== 429) return reply;
      counts.resends += 1;
      counts.internalErrors += Number(reply?.status === 500);
      counts.pauses += Number(reply?.body.code === 'paused');
      const backoffMs = Math.min(BACKOFF_MS.first * 2 ** sends, BACKOFF_MS.most) * (0.5 + Math.random() / 2);
      await sleep(Math.max(reply?.retryAfterMs ?? 0, backoffMs));
    }
    return null;
  }

  return { send, counts, stop: () => pool.destroy() };
}
