import { Hono } from 'hono';
import type { Account } from './account';
import { ApiError } from './objects';
import { checkParameters, expanded, ROUTES } from './routes';

const KEY_LIFETIME_MS = 24 * 3_600_000;

interface Reply {
  status: number;
  body: string;
}

interface KeyUse {
  request: string;
  usedAt: number;
  /** Null while the first request is running. */
  reply: Reply | null;
}

/** What becomes of one POST inside Stripe, after its key is taken. */
export interface Mishap {
  /** The end of its path. */
  path: string;
  /** It runs only once this settles, and meanwhile its key is in use. */
  waitsFor?: Promise<void>;
  /** It is answered with a 500, which is stored, either before or after it has taken effect. */
  breaks?: 'before' | 'after';
}

function replyOf(error: ApiError): Reply {
  return { status: error.status, body: JSON.stringify(error.body) };
}

function respond({ status, body }: Reply, headers: Record<string, string> = {}): Response {
  return new Response(body, { status, headers: { 'content-type': 'application/json', ...headers } });
}

/** Stripe's HTTP API for one account, with its idempotency keys. */
export class Api {
  readonly app = new Hono();
  /** Each happens once, to the next request that fits it. */
  readonly mishaps: Mishap[] = [];
  private readonly keys = new Map<string, KeyUse>();

  constructor(
    private readonly account: Account,
    secretKey: string,
  ) {
    this.app.onError((error) => {
      if (error instanceof ApiError) return respond(replyOf(error));
      throw error;
    });
    this.app.notFound(() => respond(replyOf(new ApiError(404, {}))));
    for (const [name, route] of Object.entries(ROUTES)) {
      const [method = '', path = ''] = name.split(' ');
      this.app.on(method, path, async ({ req }) => {
        if (req.header('authorization') !== `Bearer ${secretKey}`) throw new ApiError(401, {});
        const form = new URLSearchParams(method === 'GET' ? new URL(req.url).search : await req.text());
        checkParameters(route, form);
        const run = (): Reply => ({
          status: 200,
          body: JSON.stringify(expanded(account, route.run(account, form, req.param('id') ?? ''), form)),
        });
        const key = method === 'POST' && req.header('idempotency-key');
        return key ? this.once(key, req.path, form, run) : respond(run());
      });
    }
  }

  /** Drops the keys of finished requests before their time, and says how many. */
  forgetKeys(fits: (request: string) => boolean): number {
    const forgotten = [...this.keys].filter(([, { request, reply }]) => reply && fits(request));
    for (const [key] of forgotten) this.keys.delete(key);
    return forgotten.length;
  }

  private async once(key: string, path: string, form: URLSearchParams, run: () => Reply): Promise<Response> {
    const request = `${path}?${form}`;
    const earlier = this.keys.get(key);
    if (earlier && this.account.now() < earlier.usedAt + KEY_LIFETIME_MS) {
      if (earlier.request !== request) throw new ApiError(400, { type: 'idempotency_error' });
      if (!earlier.reply) throw new ApiError(409, { code: 'idempotency_key_in_use' });
      return respond(earlier.reply, { 'idempotent-replayed': 'true' });
    }

    const use: KeyUse = { request, usedAt: this.account.now(), reply: null };
    this.keys.set(key, use);
    const index = this.mishaps.findIndex((mishap) => path.endsWith(mishap.path));
    const [mishap] = index < 0 ? [] : this.mishaps.splice(index, 1);
    await mishap?.waitsFor;
    try {
      if (mishap?.breaks !== 'before') use.reply = run();
      if (!use.reply || mishap?.breaks) throw new ApiError(500, { type: 'api_error' });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.isEarly) this.keys.delete(key);
      use.reply = replyOf(error);
    }
    return respond(use.reply);
  }
}
