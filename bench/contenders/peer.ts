// Fastify and @node-idempotency/core over PostgreSQL: one provider call and one row, with no ledger or recovery.
import { Idempotency, IdempotencyError, IdempotencyErrorCodes } from '@node-idempotency/core';
import type { StorageAdapter } from '@node-idempotency/storage';
import fastify from 'fastify';
import { Pool } from 'pg';
import { type ChargeRequest, charge } from './provider';

const pool = new Pool({ connectionString: process.env.DATABASE_URL, max: 10 });
await pool.query(`
  CREATE SCHEMA IF NOT EXISTS peer;
  CREATE TABLE IF NOT EXISTS peer.keys (key text PRIMARY KEY, value text NOT NULL, expires_at timestamptz NOT NULL);
  CREATE TABLE IF NOT EXISTS peer.payments (id text PRIMARY KEY, amount bigint NOT NULL, currency text NOT NULL,
    status text NOT NULL, created_at timestamptz NOT NULL DEFAULT now())`);

const prepared =
  (name: string, text: string) =>
  (...values: unknown[]) =>
    pool.query({ name, text, values });
const reserve = prepared(
  'reserve',
  `INSERT INTO peer.keys VALUES ($1, $2, now() + $3 * interval '1 ms') ON CONFLICT DO NOTHING`,
);
const store = prepared('store', 'UPDATE peer.keys SET value = $2 WHERE key = $1');
const read = prepared('read', 'SELECT value FROM peer.keys WHERE key = $1');
const addPayment = prepared('pay', 'INSERT INTO peer.payments (id, amount, currency, status) VALUES ($1, $2, $3, $4)');

const storage: StorageAdapter = {
  setIfNotExists: async (key, value, options) => (await reserve(key, value, options?.ttl)).rowCount === 1,
  set: async (key, value) => void (await store(key, value)),
  get: async (key) => (await read(key)).rows[0]?.value,
};
const idempotency = new Idempotency(storage, { enforceIdempotency: true });

async function pay(key: string, body: ChargeRequest) {
  try {
    const { id, status } = await charge(key, key, body);
    await addPayment(id, body.amount, body.currency, status);
    return { code: 201, body: { id, status, amount: body.amount, currency: body.currency } };
  } catch {
    return { code: 502, body: { error: 'provider_error' } };
  }
}

const app = fastify();
app.post<{ Body: ChargeRequest }>('/payments', async ({ headers, body, method, url }, reply) => {
  const request = { headers, body: { ...body }, method, path: url };
  const stored = await idempotency.onRequest(request);
  if (stored) return reply.code(Number(stored.additional?.code)).send(stored.body);
  const result = await pay(String(headers['idempotency-key']), body);
  await idempotency.onResponse(request, { body: result.body, additional: { code: result.code } });
  return reply.code(result.code).send(result.body);
});
app.setErrorHandler((error, _request, reply) => {
  if (!(error instanceof IdempotencyError)) throw error;
  reply.code(error.code === IdempotencyErrorCodes.REQUEST_IN_PROGRESS ? 409 : 422).send({ error: error.code });
});
await app.listen({ host: '127.0.0.1', port: Number(process.env.PORT) });
