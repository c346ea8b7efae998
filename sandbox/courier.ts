import { createHmac } from 'node:crypto';
import { isIPv4 } from 'node:net';
import { Agent } from 'undici';
import { pause } from './pause';
import type { Endpoint } from './records';

/** As at a real provider, the first try comes a moment after the reply. */
const GAPS_MS = [100, 250, 1_000, 5_000, 30_000, 120_000];
/** For each origin, so that a slow endpoint holds up no other. */
const MAX_CONNECTIONS = 64;
const TIMEOUT_MS = 10_000;

/** Carries signed webhooks to this machine, or to the one other origin that it was given. */
export class Courier {
  readonly #agent = new Agent({ connections: MAX_CONNECTIONS, headersTimeout: TIMEOUT_MS, bodyTimeout: TIMEOUT_MS });

  constructor(
    private readonly stopped: AbortSignal,
    private readonly allowedOrigin?: string,
  ) {
    stopped.addEventListener('abort', () => void this.#agent.destroy());
  }

  /** Anyone can open an account, and must not be able to aim the sandbox at the network around it. */
  mayReach({ origin, hostname }: URL): boolean {
    const isLoopback = ['localhost', '[::1]'].includes(hostname) || (isIPv4(hostname) && hostname.startsWith('127.'));
    return isLoopback || origin === this.allowedOrigin;
  }

  /** Tries until a 2xx or the last retry. Each try is signed afresh, for the endpoint as it is by then. */
  async deliver(endpoint: () => Endpoint | undefined, body: string): Promise<void> {
    for (const ms of GAPS_MS) {
      await pause(this.stopped, { ms });
      const current = endpoint();
      if (!current || (await this.#post(current, body).catch(() => false))) return;
    }
  }

  async #post({ url, secret }: Endpoint, body: string): Promise<boolean> {
    const target = new URL(url);
    // The journal may remember an address that an earlier start allowed.
    if (!this.mayReach(target)) return false;
    const seconds = Math.floor(Date.now() / 1_000);
    const signature = createHmac('sha256', secret).update(`${seconds}.${body}`).digest('hex');
    const reply = await this.#agent.request({
      origin: target.origin,
      path: target.pathname + target.search,
      method: 'POST',
      headers: { 'content-type': 'application/json', 'sandbox-signature': `t=${seconds},v1=${signature}` },
      body,
    });
    await reply.body.dump();
    return reply.statusCode >= 200 && reply.statusCode < 300;
  }
}
