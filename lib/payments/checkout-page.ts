import { presentCheckout } from '@/lib/contract/present';
import type { CheckoutResource } from '@/lib/contract/resources';
import type { Cause } from '@/lib/domain/decision';
import { operationById, type Payment } from '@/lib/domain/payment';
import { isUnresolved } from '@/lib/domain/status';
import type { BrowserSetup } from '@/lib/providers/port';
import type { MerchantProfile } from '@/lib/store/merchants';
import { change } from './change';
import type { Engine } from './engine';
import { followBriefly } from './resolve';

export interface CheckoutPage {
  payment: Payment;
  checkout: CheckoutResource;
  merchant: MerchantProfile;
  provider: { name: string; setup: BrowserSetup };
}

export async function checkoutOf(engine: Engine, payment: Payment): Promise<CheckoutResource> {
  const { traits } = await engine.accounts.get(payment.providerAccountId);
  return presentCheckout(payment, traits, engine.now());
}

async function pageOf(engine: Engine, payment: Payment): Promise<CheckoutPage> {
  const account = await engine.accounts.get(payment.providerAccountId);
  return {
    payment,
    merchant: await engine.store.readMerchantProfile(payment.merchantId),
    checkout: await checkoutOf(engine, payment),
    provider: { name: account.provider, setup: account.browserSetup },
  };
}

export async function loadCheckoutPage(engine: Engine, token: string): Promise<CheckoutPage | null> {
  const payment = await engine.store.loadPayment({ token });
  return payment && pageOf(engine, payment);
}

/** That someone came back proves nothing. It only prompts us to ask the provider now. */
export async function returnFromProvider(engine: Engine, operationId: string): Promise<CheckoutPage | null> {
  const payment = await engine.store.loadPayment({ operationId });
  if (!payment) return null;
  const isWorthAsking = isUnresolved(operationById(payment, operationId).status) && engine.prompts.take(payment.id);
  if (!isWorthAsking) return pageOf(engine, payment);
  const cause: Cause = { actor: 'customer', requestId: null };
  const decision = await change(engine, payment, { type: 'check', operationId }, cause);
  return pageOf(engine, await followBriefly(engine, decision, cause));
}
