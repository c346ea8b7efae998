import type { IncomingMessage, ServerResponse } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import type { RouteHandler, Send } from './route';

export interface HotRoute {
  /** As Next spells it, with each parameter in brackets. */
  path: string;
  /** The module of a `route.ts`. */
  handlers: Partial<Record<string, RouteHandler<never>>>;
}

export type Listener = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** A parameter that needs decoding does not match, so only Next ever decides what an odd path means. */
function patternOf(path: string): RegExp {
  return new RegExp(`^${path.replace(/\[(\w+)\]/g, '(?<$1>[\\w-]+)')}(?:\\?|$)`);
}

function sendTo(outgoing: ServerResponse): Send {
  return (body, { status, headers }) => {
    outgoing.writeHead(status, { 'content-length': Buffer.byteLength(body), ...headers }).end(body);
    return RESPONSE_ALREADY_SENT;
  };
}

/** Gives a request to its hot route's handler, and any other to `rest`. */
export function withHotRoutes(routes: HotRoute[], rest: Listener): Listener {
  const listeners = routes.flatMap(({ path, handlers }) => {
    const pattern = patternOf(path);
    return Object.entries(handlers).map(([method, handler]) => ({
      method,
      pattern,
      listener: getRequestListener(
        (request, { incoming, outgoing }) => {
          const params = { ...pattern.exec(incoming.url ?? '')?.groups };
          return handler?.(request, {
            params: Promise.resolve(params as never),
            send: sendTo(outgoing as ServerResponse),
          });
        },
        // Next shares this process, and needs the real Request and Response.
        { overrideGlobalObjects: false },
      ),
    }));
  });

  return (request, response) => {
    const hot = listeners.find(({ method, pattern }) => method === request.method && pattern.test(request.url ?? ''));
    return (hot?.listener ?? rest)(request, response);
  };
}
