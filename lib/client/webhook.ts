import { Webhook, WebhookVerificationError } from 'standardwebhooks';
import type { PaymentEvent, TestEvent } from './shapes';

/** Look at `type` first: `endpoint.test` is about no payment. */
export type WebhookEvent = PaymentEvent | TestEvent;

export interface WebhookDelivery {
  /** As it arrived, before anything parsed it. */
  body: string | Uint8Array;
  /** Those of a `Request`, or of Node's `IncomingMessage`. */
  headers: Headers | Record<string, string | string[] | undefined>;
  /** The endpoint's. Of several, any one may have signed. */
  secret: string | readonly string[];
}

/** The event, or null if its signature is wrong or more than five minutes from now. Throws if it is misused. */
export function verifyWebhook({ body, headers, secret }: WebhookDelivery): WebhookEvent | null {
  if (typeof body !== 'string' && !ArrayBuffer.isView(body))
    throw new TypeError('body must be the raw text or bytes. Take it before any JSON parser does');
  const secrets = [secret].flat();
  if (secrets.length === 0 || !secrets.every(Boolean)) throw new TypeError('secret is missing');
  const entries = Symbol.iterator in headers ? [...headers] : Object.entries(headers);
  const plain = Object.fromEntries(entries.map(([name, value]) => [name, `${value ?? ''}`]));
  for (const one of secrets) {
    try {
      return new Webhook(one.trim()).verify(body, plain) as WebhookEvent;
    } catch (error) {
      if (!(error instanceof WebhookVerificationError)) throw error;
    }
  }
  return null;
}
