// The shop's calls to the public API. A merchant imports the same client from 'marra/client'.
import { notFound } from 'next/navigation';
import { Marra, MarraError, type Payment, type PaymentRequest, type TimelineEvent } from '@/lib/client';
import { readDemoCredentials } from '@/lib/platform/demo';
import { describeError, log } from '@/lib/platform/log';
import { settings } from '@/lib/platform/settings';

/** Less than the client's own, because a visitor is waiting, and the shop's pages ask again. */
const PATIENCE = { timeoutMs: 8_000, maxSends: 2 };

/** The demo merchant's key. Without one, as in live mode, there is no shop. */
export function requireApiKey(): string {
  const { mode, dataDir } = settings();
  const demo = mode === 'sandbox' ? readDemoCredentials(dataDir) : null;
  return demo ? demo.api_key : notFound();
}

function client(): Marra {
  return new Marra({ url: settings().localUrl, apiKey: requireApiKey(), ...PATIENCE });
}

/** For calls that move no money. */
export async function askMarra<Reply>(ask: (marra: Marra) => Promise<Reply>): Promise<Reply | 'unreachable'> {
  try {
    return await ask(client());
  } catch (error) {
    if (!(error instanceof MarraError)) throw error;
    log().warn({ error: describeError(error) }, 'the demo shop got no usable answer from the API');
    return 'unreachable';
  }
}

/** `unreachable` says nothing about the payment: the request may have been recorded. */
export async function createPayment(key: string, body: PaymentRequest): Promise<Payment | 'unreachable'> {
  const result = await client().payments.create(body, { key });
  if (result.outcome !== 'unknown' && result.outcome !== 'refused') return result.payment;
  // Its page tells the customer that it is being verified.
  if (result.outcome === 'unknown' && result.latest) return result.latest;
  log().warn({ outcome: result.outcome, code: result.problem?.code }, 'the demo shop got no payment from the API');
  return 'unreachable';
}

export function findPayment(orderId: string): Promise<Payment | 'missing' | 'unreachable'> {
  return askMarra(async ({ payments }) => (await payments.list({ order_id: orderId })).data[0] ?? 'missing');
}

/** Its first page, which is a hundred events. */
export function readTimeline(paymentId: string): Promise<TimelineEvent[] | 'unreachable'> {
  return askMarra(async ({ payments }) => (await payments.timeline(paymentId)).data);
}
