import { createHmac, randomUUID } from 'node:crypto';
import type { StandIn, Variant } from '@/e2e/conformance/stand-in';
import { testFolder } from '@/e2e/support/postgres';
import { decideChallenge, sandboxControl } from '@/e2e/support/sandbox-control';
import { startSandbox } from '@/sandbox/server';

const SOURCES = { pays: 'tok_ok', declines: 'tok_declined', challenges: 'tok_3ds', invalid: 'tok_never_issued' };

/** The sandbox needs nobody to play it: this is the real one, behind the interface that the others have. */
export async function startSandboxStandIn(): Promise<StandIn> {
  const server = await startSandbox({ port: 0, host: '127.0.0.1', dataDir: testFolder() });
  const control = sandboxControl(server.url);
  const account = `acct${randomUUID().slice(-12)}`;
  const secretKey = `sk_sandbox_${account}_${randomUUID()}`;
  // The first key that it sees for an account becomes the only one.
  await fetch(`${server.url}/v1/charges/none/activity`, { headers: { authorization: `Bearer ${secretKey}` } });
  const post = (path: string) => ({ method: 'POST', path });

  return {
    provider: 'sandbox',
    url: server.url,
    account,
    credentials: (url) => ({ secretKey, url }),
    refusedCredentials: (url) => ({ secretKey: `sk_sandbox_${account}_other`, url }),
    calls: {
      charge: post('/v1/charges'),
      capture: post('/v1/captures'),
      void: post('/v1/voids'),
      refund: post('/v1/refunds'),
    },
    source: async (kind) => SOURCES[kind],
    async decideChallenge(action, decision) {
      await decideChallenge(action.url, decision === 'pass' ? 'approve' : 'fail');
    },
    moved: async (wanted) =>
      (await control.movements(wanted)).map(({ kind, reference, amount, currency }) => ({
        kind,
        reference,
        amount,
        currency,
      })),
    held: control.held,
    async webhook(reference, secret) {
      const [{ charge }] = await control.movements(reference);
      const event = { id: randomUUID(), type: 'refund.succeeded', account, mode: 'sandbox' };
      const body = JSON.stringify({ ...event, data: { charge, reference } });
      const time = Math.floor(Date.now() / 1000);
      const signature = createHmac('sha256', secret).update(`${time}.${body}`).digest('hex');
      return { headers: { 'sandbox-signature': `t=${time},v1=${signature}` }, body };
    },
    async refundInDashboard(reference, amount) {
      await control.outside({ type: 'refund', reference, amount });
    },
    // Its keys, tokens and holds do not lapse.
    advance() {},
    stop: server.stop,
  };
}

export const variants: Variant[] = [{ name: 'as it is', start: startSandboxStandIn }];
