import { hash, timingSafeEqual } from 'node:crypto';
import { Registry } from 'prom-client';
import type { Engine } from '@/lib/payments/engine';
import { newId } from '@/lib/platform/ids';
import { readGauges } from '@/lib/support/gauges';
import { bearerToken } from './input';
import { problem } from './problem';
import { respond } from './route';

/** Hashed first, so that the time taken does not tell the length either. */
function isSame(given: string, expected: string): boolean {
  return timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', expected, 'buffer'));
}

/** The answer to a scrape, of a web process or of a worker. With no token set, there is no such page. */
export async function scrape(engine: Engine, token: string | null, request: Request): Promise<Response> {
  if (!token || !isSame(bearerToken(request.headers.get('authorization')) ?? '', token)) {
    const requestId = newId('req');
    return respond(problem(token ? 'unauthorized' : 'not_found', requestId), requestId);
  }
  const text = await Registry.merge([engine.metrics.registry, await readGauges(engine)]).metrics();
  return new Response(text, {
    headers: { 'content-type': Registry.PROMETHEUS_CONTENT_TYPE, 'cache-control': 'no-store' },
  });
}
