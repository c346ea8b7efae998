import type { IncomingMessage, ServerResponse } from 'node:http';
import { PROBLEMS, type ProblemCode } from '@/lib/contract/problems';
import { plainPage } from '@/lib/http/plain-page';
import { problem } from '@/lib/http/problem';
import { SHARED_HEADERS } from '@/lib/http/route';
import { preferredLocale } from '@/lib/i18n/accept-language';
import type { Engine } from '@/lib/payments/engine';
import { newId } from '@/lib/platform/ids';
import { Rate } from '@/lib/platform/rate';

const CODES = {
  path: 'not_found',
  body: 'body_too_large',
  address_rate: 'rate_limited',
  address_share: 'rate_limited',
  in_flight: 'overloaded',
  new_work: 'overloaded',
  database: 'overloaded',
} as const satisfies Record<string, ProblemCode>;

export type Limit = keyof typeof CODES;

const RELOAD_SECONDS = 5;

/** A line for each refusal would make the log the next thing to be overloaded. */
const logLines = new Rate(1);

export function turnAway(
  { metrics, log }: Pick<Engine, 'metrics' | 'log'>,
  limit: Limit,
  { method, headers }: IncomingMessage,
  response: ServerResponse,
): void {
  metrics.shed.inc({ limit });
  if (logLines.take(limit)) log.warn({ limit }, 'requests are being turned away');
  const requestId = newId('req');
  const reply = problem(CODES[limit], requestId);
  const isDocument = method === 'GET' && headers.accept?.startsWith('text/html');
  const isTemporary = PROBLEMS[CODES[limit]].retry === 'same_key';
  const body = isDocument
    ? plainPage(isTemporary ? 'error' : 'notFound', preferredLocale(headers['accept-language'] ?? null))
    : JSON.stringify(reply.body);
  response.writeHead(reply.status, {
    ...SHARED_HEADERS,
    ...reply.headers,
    ...(isDocument && { 'content-type': 'text/html; charset=utf-8' }),
    ...(isDocument && isTemporary && { refresh: String(RELOAD_SECONDS) }),
    'request-id': requestId,
    'content-length': Buffer.byteLength(body),
  });
  response.end(body);
}
