import { Pool } from 'undici';

const provider = new Pool(process.env.PROVIDER_URL ?? 'http://127.0.0.1');
const DEADLINE_MS = 10_000;

export interface ChargeRequest {
  amount: number;
  currency: string;
  source: string;
}

/** Every contender passes a key on to the provider, which is the best that its style can do about a resend. */
export async function charge(key: string, reference: string, { amount, currency, source }: ChargeRequest) {
  const { statusCode, body } = await provider.request({
    method: 'POST',
    path: '/v1/charges',
    headers: {
      authorization: `Bearer ${process.env.PROVIDER_KEY}`,
      'content-type': 'application/json',
      'idempotency-key': key,
    },
    body: JSON.stringify({ reference, amount, currency, source, return_url: 'http://127.0.0.1/return' }),
    headersTimeout: DEADLINE_MS,
  });
  const reply = await body.json();
  if (statusCode !== 200) throw new Error(`The provider answered ${statusCode}`);
  return reply as { id: string; status: string; account: string; card: { brand: string; last4: string } };
}
