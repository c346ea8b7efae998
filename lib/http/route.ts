import type { Cause } from '@/lib/domain/decision';
import { type Engine, engine } from '@/lib/payments/engine';
import { newId } from '@/lib/platform/ids';
import { describeError } from '@/lib/platform/log';
import { problem, type Reply, WrongRequest } from './problem';
import { recordRequest } from './request-log';

export interface Exchange<Params = unknown> {
  engine: Engine;
  request: Request;
  requestId: string;
  params: Params;
}

/** Known once the request is authorised. */
export interface Caller {
  cause: Cause;
  /** Whose idempotency keys this caller's are. */
  keyScope: string;
}

export type Send = (body: string, head: { status: number; headers: Record<string, string> }) => Response;

export interface RouteContext<Params> {
  params: Promise<Params>;
  /** Given by Marra's own server, which writes a reply for far less than a `Response` and its stream cost. */
  send?: Send;
}

export type RouteHandler<Params> = (request: Request, context: RouteContext<Params>) => Promise<Response>;

export const SHARED_HEADERS = {
  'content-type': 'application/json',
  'cache-control': 'no-store',
  'content-security-policy': "default-src 'none'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
};

/** Mistakes in our own code. Any other error comes from something that we depend on, and may pass. */
function isBug(error: unknown): boolean {
  return error instanceof TypeError || error instanceof RangeError || error instanceof ReferenceError;
}

export async function replyTo<Params>(
  exchange: Exchange<Params>,
  handle: (exchange: Exchange<Params>) => Promise<Reply>,
): Promise<Reply> {
  const { requestId } = exchange;
  try {
    if (await exchange.engine.pause?.isOn()) return problem('paused', requestId);
    return await handle(exchange);
  } catch (error) {
    if (error instanceof WrongRequest) return problem(error.code, requestId, error.extras);
    exchange.engine.log.error({ requestId, error: describeError(error) }, 'request failed');
    return problem(isBug(error) ? 'internal_error' : 'temporarily_unavailable', requestId);
  }
}

const asResponse: Send = (body, head) => new Response(body, head);

export function respond({ status, body, headers }: Reply, requestId: string, send = asResponse): Response {
  return send(JSON.stringify(body), { status, headers: { 'request-id': requestId, ...SHARED_HEADERS, ...headers } });
}

/** Makes a route handler that always answers with JSON and a request id, whatever goes wrong. */
export function route<Params = unknown>(handle: (exchange: Exchange<Params>) => Promise<Reply>): RouteHandler<Params> {
  return async (request, context) => {
    const startedAt = performance.now();
    const exchange = { engine: engine(), request, requestId: newId('req'), params: await context?.params };
    const reply = await replyTo(exchange, handle);
    recordRequest(exchange, reply, performance.now() - startedAt);
    return respond(reply, exchange.requestId, context?.send);
  };
}
