import { exchange } from '@/lib/providers/transport';
import { credentialsSchema } from './account';

const DEADLINE_MS = 10_000;

/** Tells the sandbox where an account's webhooks go, and what to sign them with. It replaces the address before. */
export async function registerEndpoint(
  sandboxUrl: string,
  credentials: unknown,
  endpoint: { url: string; secret: string },
): Promise<void> {
  const headers = { authorization: `Bearer ${credentialsSchema.parse(credentials).secretKey}` };
  const result = await exchange(
    { origin: sandboxUrl, path: '/v1/webhook_endpoint', method: 'POST', headers, body: JSON.stringify(endpoint) },
    AbortSignal.timeout(DEADLINE_MS),
  );
  const answer = result.kind === 'reply' ? result.status : result.reason;
  if (answer !== 204) throw new Error(`The sandbox did not take the address for webhooks: ${answer}`);
}
