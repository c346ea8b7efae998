import { presentPayment } from '@/lib/contract/present';
import type { PaymentResource } from '@/lib/contract/resources';
import type { Payment } from '@/lib/domain/payment';
import type { Engine } from './engine';

/** The payment as its merchant sees it. */
export async function resourceOf(engine: Engine, payment: Payment): Promise<PaymentResource> {
  const { provider, traits } = await engine.accounts.get(payment.providerAccountId);
  return Object.assign(presentPayment(payment, engine.publicUrl), { provider, single_refund: traits.singleRefund });
}
