import { isFinal, type PaymentStatus } from '@/lib/domain/status';

export interface ShopLinks {
  returnUrl: string | null;
  cancelUrl: string | null;
}

export function isEndedUnpaid(status: PaymentStatus): boolean {
  return isFinal(status) && status !== 'succeeded';
}

/** A shop may take `cancel_url` to mean "not paid", so it is never the way back from a payment that still could be. */
export function wayBack(status: PaymentStatus, { returnUrl, cancelUrl }: ShopLinks): string | null {
  return (isEndedUnpaid(status) && cancelUrl) || returnUrl;
}
