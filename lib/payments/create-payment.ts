import type { CreatePaymentRequest } from '@/lib/contract/requests';
import { amountRuleText, takesAmount } from '@/lib/domain/amount-rules';
import { newPayment } from '@/lib/domain/decide';
import { tagOf } from '@/lib/domain/ids';
import { DEFAULT_EXPIRY_MS, SECOND_MS } from '@/lib/domain/limits';
import type { Payment } from '@/lib/domain/payment';
import { after } from '@/lib/domain/schedule';
import type { Account } from './accounts';
import { onceAdmitted } from './admission';
import { reload } from './change';
import { chargeIntent, DEFAULT_METHOD, unsupported } from './charge-intent';
import type { Engine } from './engine';
import type { Names } from './identities';
import type { KeyedCause, Submitted } from './once';

export async function createPayment(
  engine: Engine,
  providerAccountId: string,
  request: CreatePaymentRequest,
  cause: KeyedCause,
): Promise<Submitted> {
  const account = await engine.accounts.get(providerAccountId);
  return onceAdmitted(engine, account, cause, async (race, reasonToBlock) => {
    const { order_id: orderId, source } = request;
    const rivalId = orderId && (await engine.store.findOrderPayment({ merchantId: account.merchantId, orderId }));
    if (rivalId) return { kind: 'planned', payment: await reload(engine, rivalId), action: { type: 'repeat_order' } };

    const { amounts } = account.traits;
    if (!takesAmount(amounts, request.amount, request.currency)) {
      return unsupported(amounts[request.currency] ? 'amount' : 'currency', amountRuleText(amounts, request.currency));
    }
    const { names, rebuilt } = await chooseNames(engine, account, cause, race);
    if (rebuilt) {
      const isSame = rebuilt.amount === request.amount && rebuilt.currency === request.currency;
      if (!isSame) return { kind: 'unrecorded', code: 'idempotency_key_conflict' };
      return { kind: 'planned', payment: rebuilt, action: { type: 'reclaim', hasSource: Boolean(source) } };
    }
    const payment = draftPayment(engine, account, request, names);
    if (!source) return { kind: 'planned', payment, action: { type: 'create', charge: null } };

    const blocked = await reasonToBlock({ payment, method: DEFAULT_METHOD, address: null });
    // A merchant's program can try again with the same key, so an outage spends neither key nor order.
    if (blocked === 'provider_unavailable' || blocked === 'risk_unavailable')
      return { kind: 'unrecorded', code: blocked };
    const charge = chargeIntent(engine, source, DEFAULT_METHOD, blocked);
    return { kind: 'planned', payment, action: { type: 'create', charge } };
  });
}

/** A lost race may have been for the reference: to another payment, or to this key's own, rebuilt after a restore. */
async function chooseNames(
  engine: Engine,
  { merchantId }: Account,
  { key }: KeyedCause,
  race: number,
): Promise<{ names: Names; rebuilt: Payment | null }> {
  for (let draw = 0; ; draw++) {
    const names = engine.identities.names(merchantId, key, draw);
    const holder = race === 0 ? null : await engine.store.loadPayment({ reference: names.reference });
    if (!holder || (holder.merchantId === merchantId && tagOf(holder.id) === names.tag))
      return { names, rebuilt: holder };
  }
}

function draftPayment(engine: Engine, account: Account, request: CreatePaymentRequest, names: Names): Payment {
  const now = engine.now();
  return newPayment(
    {
      merchantId: account.merchantId,
      providerAccountId: account.id,
      flow: request.source ? 'direct' : 'checkout',
      capture: request.capture ?? 'automatic',
      amount: request.amount,
      currency: request.currency,
      orderId: request.order_id ?? null,
      description: request.description ?? null,
      items: (request.items ?? []).map(({ name, quantity = 1, unit_amount }) => ({
        name,
        quantity,
        unitAmount: unit_amount,
      })),
      metadata: request.metadata ?? {},
      customerEmail: request.customer?.email ?? null,
      customerPhone: request.customer?.phone ?? null,
      returnUrl: request.return_url ?? null,
      cancelUrl: request.cancel_url ?? null,
      locale: request.locale ?? null,
      expiresAt: after(now, request.expires_in ? request.expires_in * SECOND_MS : DEFAULT_EXPIRY_MS),
      ...engine.identities.identity(account.merchantId, names, now),
    },
    now,
  );
}
