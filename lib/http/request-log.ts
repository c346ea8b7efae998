import { unescape as decodeSegment } from 'node:querystring';
import type { Problem } from '@/lib/contract/problems';
import { SECOND_MS } from '@/lib/domain/limits';
import type { Reply } from './problem';
import type { Exchange } from './route';

/** Asked over and over, to say that nothing has changed. */
const POLLED = new Set(['/api/health', '/api/checkout/{token}', '/return/{operation}/status']);
const ROUTE_WORD = /^[a-z][a-z0-9-]*$/;

/** A path may hold a token, so each parameter gives way to its name. */
function patternOf({ request, params }: Exchange): string {
  // A caller can make up such paths without end, and each would be a metric of its own.
  if (Object.values(params ?? {}).some(Array.isArray)) return '{unknown}';
  const names = new Map(Object.entries(params ?? {}).map(([name, value]) => [value, name]));
  return new URL(request.url).pathname.replace(/[^/]+/g, (segment) => {
    const name = names.get(segment) ?? names.get(decodeSegment(segment));
    return name === undefined && ROUTE_WORD.test(segment) ? segment : `{${name ?? ''}}`;
  });
}

export function recordRequest(exchange: Exchange, { status, body }: Reply, ms: number): void {
  const { engine, request, requestId } = exchange;
  const labels = { method: request.method, route: patternOf(exchange), status };
  engine.metrics.requests.observe(labels, ms / SECOND_MS);
  const code = status >= 400 ? (body as Problem).code : undefined;
  const level = POLLED.has(labels.route) && status < 500 ? 'debug' : 'info';
  engine.log[level]({ requestId, ...labels, code, ms: Math.round(ms) }, 'request');
}
