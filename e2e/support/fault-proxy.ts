import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, request, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { reservePort } from './ports';

interface SeenRequest {
  method: string;
  /** With its query. */
  path: string;
  headers: IncomingHttpHeaders;
  body: string;
}

export interface Match {
  method?: string;
  /** A string must be the end of the path, without its query. A pattern is tried on path and query. */
  path?: string | RegExp;
  /** A string must occur in the body. */
  body?: string | RegExp;
  /** How many requests the rule takes: one unless given, and `Infinity` for all. */
  count?: number;
}

interface PlainReply {
  status: number;
  body: string;
}

export interface Rule {
  /** The first request that the rule took has reached the proxy, whole. */
  reached: Promise<SeenRequest>;
  /** The target has answered one, whole. Never settles for a rule that forwards nothing. */
  answered: Promise<PlainReply>;
  requests: SeenRequest[];
  /** Lets go of whatever the rule holds, and ends it. */
  release(): void;
}

export interface FaultProxy {
  url: string;
  /** Every request that reached the proxy, in order, whatever became of it. */
  requests: SeenRequest[];
  /** The target never sees the request. */
  cutRequest(match: Match): Rule;
  /** The target answers, and the client never hears. */
  cutReply(match: Match): Rule;
  /** The request is delivered on `release()`, even if its client has gone. */
  holdRequest(match: Match): Rule;
  /** The target answers now, and the client hears on `release()`. */
  holdReply(match: Match): Rule;
  /** The proxy answers in the target's place. */
  answer(match: Match, status: number, reply?: { body?: string; headers?: Record<string, string> }): Rule;
  /** The target answers, and the client hears what `rewrite` makes of it. */
  rewriteReply(match: Match, rewrite: (reply: PlainReply) => PlainReply): Rule;
  /** While on, cuts every new request. Turning it on also cuts those in flight, such as long polls. */
  cutEverything(on: boolean): void;
  /** Releases every rule, turns `cutEverything` off and forgets the requests seen. */
  reset(): void;
  stop(): Promise<void>;
}

interface Exchange {
  client: ServerResponse;
  /** Sends the request on, and reads the whole reply. */
  forward(): Promise<Reply>;
  released: Promise<void>;
}

interface Reply {
  head: IncomingMessage;
  body: Buffer;
}

type Action = (exchange: Exchange) => Promise<unknown> | unknown;

// Chromium silently resends a request whose connection was reset before any reply, if the connection
// was reused or opened ahead of time. It never resends after a head that contradicts itself, and a
// page sees the same network error.
const BROKEN_HEAD = 'HTTP/1.1 502 Cut\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\n';

function cut(client: ServerResponse): void {
  const { socket } = client;
  if (!socket || socket.destroyed || socket.writableEnded) return;
  const isBrowser = client.req.headers['user-agent']?.startsWith('Mozilla/');
  if (isBrowser && !client.headersSent) socket.end(BROKEN_HEAD);
  else socket.resetAndDestroy();
}

function writeHead(client: ServerResponse, head: IncomingMessage): ServerResponse {
  const { connection: _connection, 'keep-alive': _keepAlive, ...headers } = head.headers;
  return client.writeHead(head.statusCode ?? 502, headers);
}

function deliver(client: ServerResponse, reply: Reply): void {
  writeHead(client, reply.head).end(reply.body);
}

function matches({ method, path, body }: Match, seen: SeenRequest): boolean {
  const [pathname = ''] = seen.path.split('?');
  if (method && method.toUpperCase() !== seen.method) return false;
  if (path && !(typeof path === 'string' ? pathname.endsWith(path) : path.test(seen.path))) return false;
  return !body || (typeof body === 'string' ? seen.body.includes(body) : body.test(seen.body));
}

function deferred<Value>() {
  let resolve!: (value: Value) => void;
  const promise = new Promise<Value>((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}

function createRule(match: Match, action: Action) {
  const reached = deferred<SeenRequest>();
  const answered = deferred<PlainReply>();
  const released = deferred<void>();
  const requests: SeenRequest[] = [];
  let remaining = match.count ?? 1;
  return {
    reached: reached.promise,
    answered: answered.promise,
    requests,
    release() {
      remaining = 0;
      released.resolve();
    },
    wants: (seen: SeenRequest) => remaining > 0 && matches(match, seen),
    async take(seen: SeenRequest, client: ServerResponse, open: () => Promise<IncomingMessage>) {
      remaining -= 1;
      requests.push(seen);
      reached.resolve(seen);
      const forward = async () => {
        const head = await open();
        const body = await buffer(head);
        answered.resolve({ status: head.statusCode ?? 0, body: body.toString() });
        return { head, body };
      };
      await action({ client, forward, released: released.promise });
    },
  };
}

/** Each request gets a connection of its own, so a target that restarts leaves no stale one behind. */
function sendOn(target: URL, seen: SeenRequest, body: Buffer, signal?: AbortSignal): Promise<IncomingMessage> {
  const headers = { ...seen.headers, connection: 'close' };
  return new Promise((resolve, reject) => {
    request(target, { method: seen.method, path: seen.path, headers, agent: false, signal }, resolve)
      .on('error', reject)
      .end(body);
  });
}

async function passThrough(target: URL, seen: SeenRequest, body: Buffer, client: ServerResponse) {
  const clientGone = new AbortController();
  client.once('close', () => clientGone.abort());
  const head = await sendOn(target, seen, body, clientGone.signal);
  await pipeline(head, writeHead(client, head));
}

function ruleMakers(add: (match: Match, action: Action) => Rule) {
  return {
    cutRequest: (match) => add(match, ({ client }) => cut(client)),
    cutReply: (match) => add(match, ({ client, forward }) => forward().then(() => cut(client))),
    holdRequest: (match) =>
      add(match, async ({ client, forward, released }) => {
        await released;
        deliver(client, await forward());
      }),
    holdReply: (match) =>
      add(match, async ({ client, forward, released }) => {
        const reply = await forward();
        await released;
        deliver(client, reply);
      }),
    rewriteReply: (match, rewrite) =>
      add(match, async ({ client, forward }) => {
        const reply = await forward();
        const { status, body } = rewrite({ status: reply.head.statusCode ?? 502, body: reply.body.toString() });
        client.writeHead(status, { 'content-type': 'application/json' }).end(body);
      }),
    answer: (match, status, { body, headers } = {}) =>
      add(match, ({ client }) => client.writeHead(status, headers).end(body)),
  } satisfies Partial<FaultProxy>;
}

/** A loopback HTTP proxy that breaks chosen requests at an exact point. The oldest matching rule wins. */
export async function startFaultProxy(targetUrl: string): Promise<FaultProxy> {
  const target = new URL(targetUrl);
  const requests: SeenRequest[] = [];
  const rules: ReturnType<typeof createRule>[] = [];
  const inFlight = new Set<ServerResponse>();
  let cuttingEverything = false;

  async function handle(incoming: IncomingMessage, client: ServerResponse) {
    const body = await buffer(incoming);
    const { method = 'GET', url: path = '/', headers } = incoming;
    const seen = { method, path, headers, body: body.toString() };
    requests.push(seen);
    if (cuttingEverything) return cut(client);
    const rule = rules.find((candidate) => candidate.wants(seen));
    if (rule) return rule.take(seen, client, () => sendOn(target, seen, body));
    return passThrough(target, seen, body, client);
  }

  // Idle connections are left for the client to close, so that the only cuts are those a test asked for.
  const server = createServer({ keepAliveTimeout: 0 }, (incoming, client) => {
    inFlight.add(client);
    client.once('close', () => inFlight.delete(client));
    handle(incoming, client).catch(() => cut(client));
  });
  // Callers go on trying a proxy that has stopped, and must not reach another test's server.
  await once(server.listen(await reservePort(), '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    ...ruleMakers((match, action) => {
      const rule = createRule(match, action);
      rules.push(rule);
      return rule;
    }),
    cutEverything(on) {
      cuttingEverything = on;
      if (on) inFlight.forEach(cut);
    },
    reset() {
      for (const rule of rules.splice(0)) rule.release();
      cuttingEverything = false;
      requests.length = 0;
    },
    async stop() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
