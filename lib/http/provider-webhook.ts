import { acceptWebhook } from '@/lib/payments/follow-webhook';
import { trustedAddress } from '@/lib/platform/own-server';
import { scrub } from '@/lib/support/scrub';
import { readBytes } from './input';
import { checkClaim } from './limits/guesses';
import { type Reply, WrongRequest } from './problem';
import type { Exchange } from './route';

const ACCOUNT_ID = /^acc_[0-9a-f]{1,64}$/;

type WebhookExchange = Exchange<{ provider: string; account: string }>;

/** Verifies an event, stores it with its job, and answers. All that follows from it is the job's work. */
export async function receiveProviderWebhook(exchange: WebhookExchange): Promise<Reply> {
  const { request, params } = exchange;
  const body = await readBytes(request);
  // An account's id is no secret, so what proves itself is the sender that signs for it.
  const sender = `${params.account} ${trustedAddress(request.headers)}`;
  const reply = await checkClaim(request, sender, () => storeIfAuthentic(exchange, body));
  if (!reply) throw new WrongRequest('webhook_not_authentic');
  return reply;
}

async function storeIfAuthentic(exchange: WebhookExchange, body: Uint8Array): Promise<Reply | null> {
  const { engine, request, requestId, params } = exchange;
  const secrets = ACCOUNT_ID.test(params.account) ? await engine.accounts.webhookSecrets(params.account) : [];
  const account = secrets.length > 0 ? await engine.accounts.get(params.account) : null;
  // An unknown account gets the same answer as a wrong signature, so nobody learns which accounts exist.
  if (account?.provider !== params.provider) return null;

  const providerAccountId = account.id;
  const event = account.adapter.readWebhook({ headers: request.headers, body }, secrets);
  if (typeof event === 'string') {
    engine.log.warn({ requestId, providerAccountId, reason: event }, 'provider webhook refused');
    if (event === 'unreadable') throw new WrongRequest('invalid_request');
    return null;
  }

  const { charge, type, saysOnlyPaid, verificationCode } = event;
  if (verificationCode) {
    engine.log.warn({ providerAccountId, verificationCode }, 'give the provider this code to confirm its webhook');
  }
  const webhook = { providerAccountId, eventId: event.id, type };
  await acceptWebhook(
    engine,
    { body: scrub(event.payload, secrets), receivedAt: engine.now(), ...webhook },
    charge && { merchantId: account.merchantId, charge, saysOnlyPaid, requestId, ...webhook },
  );
  return { status: 200, body: { received: true } };
}
