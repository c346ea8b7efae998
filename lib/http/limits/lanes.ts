import type { IncomingMessage } from 'node:http';
import { MAX_BODY_BYTES } from '@/lib/contract/requests';

/** `charge` begins something new. `api` is the rest, which finishes or reports what has begun. */
export type Lane = 'charge' | 'api' | 'poll' | 'page';

/** A form or a server action. next.config.js holds one that declares no length to the same. */
export const MAX_PAGE_BODY_BYTES = 2 * 1024 * 1024;
const BYTES_PER_PLACE = 64 * 1024;

// Next decodes and resolves a path before it routes, so one that is not plain could turn out to be a page.
const CHEAP = /^\/(?:api|_next\/static)(?:\/[\w~-][\w.~-]*)+(?:\?|$)/;
const NEW_CHARGE = /^\/api\/(?:v1\/payments|checkout\/[^/]+\/attempts)(?:\?|$)/;
/** Whatever its query, since a parameter's name can be spelled in many ways. */
const LONG_POLL = /^\/api\/checkout\/[^/?]+\?./;
/** It goes to disk as it arrives, under a limit of its own. */
const STREAMED = /^\/console\/settlements\/upload(?:\?|$)/;

export function laneOf({ method, url = '' }: IncomingMessage): Lane {
  if (!CHEAP.test(url)) return 'page';
  if (method === 'POST') return NEW_CHARGE.test(url) ? 'charge' : 'api';
  return LONG_POLL.test(url) ? 'poll' : 'api';
}

/** How much of a body may have to be held in memory. One that declares no length is taken for a middling one. */
export function heldBytes({ headers, url = '' }: IncomingMessage, lane: Lane): number {
  const bytes = headers['transfer-encoding'] ? BYTES_PER_PLACE : Number(headers['content-length'] ?? 0);
  if (lane !== 'page') return Math.min(bytes, MAX_BODY_BYTES);
  return STREAMED.test(url) ? 0 : bytes;
}

export function placesFor(bytes: number): number {
  return 1 + Math.floor(bytes / BYTES_PER_PLACE);
}

/** Next answers a path that it cannot decode with a 500. */
export function isDecodable({ url = '' }: IncomingMessage): boolean {
  try {
    decodeURIComponent(url.replace(/\?.*/, ''));
    return true;
  } catch {
    return false;
  }
}
