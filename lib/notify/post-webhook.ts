import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import type { LookupFunction } from 'node:net';
import { RequestFilteringHttpsAgent } from 'request-filtering-agent';
import { Webhook } from 'standardwebhooks';
import type { Destination } from './endpoints';
import { addressesOf } from './public-address';

/** A reply is cut off here. Even one that nobody needs is read, so that its connection can be used again. */
const MAX_REPLY_BYTES = 65_536;
/** Shorter than servers keep an idle connection, so that a delivery seldom meets one as it closes. */
const MAX_IDLE_MS = 4_000;

const lookup: LookupFunction = (host, _options, done) => {
  addressesOf(host).then(
    (addresses) => done(null, addresses),
    (error) => done(error, []),
  );
};

const CONNECTIONS = { keepAlive: true, timeout: MAX_IDLE_MS, autoSelectFamily: true };
const publicHttps = new RequestFilteringHttpsAgent({ ...CONNECTIONS, lookup });
const anyHttps = new https.Agent(CONNECTIONS);
const anyHttp = new http.Agent(CONNECTIONS);

function agentFor({ url, isPublicOnly }: Destination): http.Agent {
  // An agent refuses any protocol but its own.
  if (isPublicOnly) return publicHttps;
  return new URL(url).protocol === 'https:' ? anyHttps : anyHttp;
}

function signedHeaders(secrets: string[], id: string, body: string): Record<string, string> {
  // The receiver compares this with its own clock, so it is the time of this try.
  const now = new Date();
  return {
    'content-type': 'application/json',
    'user-agent': 'Marra',
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
    'webhook-signature': secrets.map((secret) => new Webhook(secret).sign(id, now, body)).join(' '),
  };
}

/** `status` is null if no whole reply came. */
export type WebhookReply = { status: number | null } & ({ failure: null; body: string } | { failure: string });

/**
 * Signs and sends one message, follows no redirect, and reads the whole reply before `signal` fires.
 * Returns the body of a 2xx, or else why it failed. The reason holds nothing that the receiver wrote.
 */
export async function askWebhook(
  destination: Destination,
  message: { id: string },
  signal: AbortSignal,
): Promise<WebhookReply> {
  const body = JSON.stringify(message);
  const headers = signedHeaders(destination.secrets, message.id, body);
  try {
    const request = http.request(destination.url, { method: 'POST', agent: agentFor(destination), headers, signal });
    // Once the reply has begun, an error also ends its stream, and is caught there.
    request.on('error', () => {}).end(body);
    const [reply] = (await once(request, 'response', { signal })) as [IncomingMessage];
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of reply) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_REPLY_BYTES) break;
    }
    const status = reply.statusCode ?? 0;
    if (status < 200 || status >= 300) return { status, failure: `http_${status}` };
    return { status, failure: null, body: Buffer.concat(chunks).toString() };
  } catch (error) {
    if (signal.aborted) return { status: null, failure: 'timeout' };
    // The filter's refusals alone have no code.
    return { status: null, failure: (error as NodeJS.ErrnoException).code ?? 'address_not_allowed' };
  }
}

/** For a message that needs no answer. Returns why it failed, or null if it was taken. */
export async function postWebhook(...sending: Parameters<typeof askWebhook>): Promise<string | null> {
  return (await askWebhook(...sending)).failure;
}
