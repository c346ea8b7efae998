// Marra's rows, written the usual way: one Prisma transaction before the provider's call, and one after it.
import { hash, randomInt } from 'node:crypto';
import { decide, newPayment } from '@/lib/domain/decide';
import { CARD, inputOf, terms } from '@/lib/domain/decide.fixtures';
import type { Action, Cause, Changes } from '@/lib/domain/decision';
import type { Payment } from '@/lib/domain/payment';
import { newId } from '@/lib/platform/ids';
import { openDatabase } from '@/lib/store/database';
import { merchantEventsOf } from '@/lib/store/merchant-events';
import { type ChargeRequest, charge } from '../../../provider';

const { DATABASE_URL = '', MERCHANT_ID: merchantId = '', ACCOUNT_ID: providerAccountId = '' } = process.env;
const { prisma } = openDatabase(DATABASE_URL);
const WAIT = { maxWait: 30_000, timeout: 30_000 };

/** The rules are borrowed only to make the same rows. */
function step(payment: Payment, action: Action, cause: Cause): Changes & { payment: Payment } {
  return decide(payment, { ...inputOf(action), cause }, new Date()).changes as Changes & { payment: Payment };
}

function begin(body: ChargeRequest, cause: Cause) {
  const own = { id: newId('pay'), token: newId('t'), reference: String(randomInt(1e11, 1e12)) };
  const asked = { amount: body.amount, currency: body.currency as 'SAR', flow: 'direct' } as const;
  const expiresAt = new Date(Date.now() + 3_600_000);
  const payment = newPayment(terms({ merchantId, providerAccountId, expiresAt, ...own, ...asked }), new Date());
  return step(payment, { type: 'create', charge: { ...CARD, source: body.source } }, cause);
}

const present = ({ id, status, amount, currency }: { id: string; status: string; amount: unknown; currency: string }) =>
  Response.json({ id, status, amount: Number(amount), currency }, { status: status === 'processing' ? 202 : 201 });

export async function POST(request: Request): Promise<Response> {
  const body: ChargeRequest = await request.json();
  const name = { key: request.headers.get('idempotency-key') ?? '', scope: merchantId };
  const fingerprint = hash('sha256', JSON.stringify(body));
  const cause = { actor: 'merchant', requestId: newId('req') } as const;
  const intent = begin(body, { ...cause, key: { ...name, fingerprint } });
  const { operations, cases, booked, ...row } = intent.payment;
  const [operation] = operations;

  const used = await prisma.$transaction(async (tx) => {
    const known = await tx.idempotencyKey.findUnique({ where: { key_scope: name }, include: { payment: true } });
    if (known) return known;
    await tx.payment.create({ data: row, select: { id: true } });
    await tx.operation.createMany({ data: operation });
    await tx.event.createMany({ data: intent.events });
    await tx.idempotencyKey.createMany({ data: intent.key });
  }, WAIT);
  if (used) return used.fingerprint === fingerprint ? present(used.payment) : Response.json({}, { status: 422 });

  const charged = await charge(operation.providerKey, name.key, body).catch(() => null);
  if (!charged) return Response.json({ error: 'provider_error' }, { status: 502 });

  const { account, mode } = inputOf({ type: 'lapse' }).provider;
  const evidence = { amount: body.amount, currency: body.currency, account, mode };
  const outcome = { kind: 'succeeded', providerId: charged.id, evidence } as const;
  const answer = { type: 'answer', operationId: operation.id, revision: 1, call: 'send', outcome } as const;
  const result = step(intent.payment, answer, cause);
  const { version, status, amountCaptured, dueAt, updatedAt } = result.payment;
  await prisma.$transaction(async (tx) => {
    await tx.payment.updateMany({ where: { id: row.id }, data: { version, status, amountCaptured, dueAt, updatedAt } });
    await tx.operation.updateMany({ where: { id: operation.id }, data: result.operations[0] });
    await tx.event.createMany({ data: result.events });
    await tx.ledgerTransfer.createMany({ data: result.transfers });
    await tx.merchantEvent.createMany({ data: merchantEventsOf(result) });
  }, WAIT);
  return present(result.payment);
}
