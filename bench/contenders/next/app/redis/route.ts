// The usual recipe: take the key with SET NX, charge, and store the reply.
import { Redis } from 'ioredis';
import { charge } from '../../../provider';

const LOCK_SECONDS = 60;
const KEEP_SECONDS = 24 * 3600;
const RUNNING = 'running';

const redis = new Redis(process.env.REDIS_URL ?? '', { lazyConnect: true, enableAutoPipelining: true });

const json = (text: string, status: number) =>
  new Response(text, { status, headers: { 'content-type': 'application/json' } });

export async function POST(request: Request): Promise<Response> {
  const key = request.headers.get('idempotency-key') ?? '';
  const body = await request.json();
  const stored = await redis.set(key, RUNNING, 'EX', LOCK_SECONDS, 'NX', 'GET');
  if (stored) return stored === RUNNING ? json('{"error":"in_progress"}', 409) : json(stored, 201);
  try {
    const { id, status } = await charge(key, key, body);
    const reply = JSON.stringify({ id, status, amount: body.amount, currency: body.currency });
    await redis.set(key, reply, 'EX', KEEP_SECONDS);
    return json(reply, 201);
  } catch {
    await redis.del(key);
    return json('{"error":"provider_error"}', 502);
  }
}
