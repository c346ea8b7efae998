import type { PaymentEvent } from '@/lib/domain/event';
import { NEXT_STEP_AFTER } from '@/lib/domain/failure';
import { lateMoneyOf } from '@/lib/domain/late-money';
import type { Traits } from '@/lib/domain/outcome';
import {
  isClosable,
  isUnderReview,
  liveCharge,
  nextAttempt,
  type Operation,
  operationsOf,
  type Payment,
  refundsOf,
} from '@/lib/domain/payment';
import type {
  AttemptResource,
  CheckoutResource,
  FailureResource,
  PaymentResource,
  RefundResource,
  TimelineEventResource,
} from './resources';

export function presentFailure({ failureCode: code, holdPossible }: Operation): FailureResource | null {
  return code && { code, next_step: NEXT_STEP_AFTER[code], hold_possible: holdPossible };
}

export function presentAttempt(payment: Payment, attempt: Operation): AttemptResource {
  const late = lateMoneyOf(payment, attempt);
  return {
    id: attempt.id,
    number: attempt.number,
    status: attempt.status,
    method: attempt.method,
    brand: attempt.brand,
    last4: attempt.last4,
    bank_reference: attempt.bankReference,
    failure: presentFailure(attempt),
    late_money: late && { amount: late.amount, returned: late.isReturned, owed: late.isOwed },
    created_at: attempt.createdAt.toISOString(),
    resolved_at: attempt.resolvedAt?.toISOString() ?? null,
  };
}

export function presentRefund(payment: Payment, refund: Operation): RefundResource {
  return {
    id: refund.id,
    payment_id: payment.id,
    status: refund.status as RefundResource['status'],
    amount: refund.amount,
    currency: payment.currency,
    failure: presentFailure(refund),
    created_at: refund.createdAt.toISOString(),
  };
}

function presentShared(
  payment: Payment,
): Omit<CheckoutResource, 'attempts' | 'next_attempt' | 'refunds' | 'has_email' | 'server_time'> {
  const lastAttempt = operationsOf(payment, 'charge').at(-1);
  return {
    reference: payment.reference,
    status: payment.status,
    version: payment.version,
    amount: payment.amount,
    currency: payment.currency,
    amount_captured: payment.amountCaptured,
    amount_refunded: payment.amountRefunded,
    amount_reversed: payment.amountReversed,
    under_review: isUnderReview(payment),
    failure: lastAttempt && !liveCharge(payment) ? presentFailure(lastAttempt) : null,
    expires_at: payment.expiresAt.toISOString(),
  };
}

export function checkoutUrl(payment: Payment, publicUrl: string): string {
  return `${publicUrl}/pay/${payment.token}`;
}

/** All that the payment can say of itself. Its provider account adds the rest. */
export function presentPayment(
  payment: Payment,
  publicUrl: string,
): Omit<PaymentResource, 'provider' | 'single_refund'> {
  return {
    id: payment.id,
    ...presentShared(payment),
    capture: payment.capture,
    checkout_url: checkoutUrl(payment, publicUrl),
    order_id: payment.orderId,
    description: payment.description,
    items: payment.items.map(({ name, quantity, unitAmount }) => ({ name, quantity, unit_amount: unitAmount })),
    customer: { email: payment.customerEmail, phone: payment.customerPhone },
    return_url: payment.returnUrl,
    cancel_url: payment.cancelUrl,
    locale: payment.locale,
    metadata: payment.metadata,
    attempts: operationsOf(payment, 'charge').map((attempt) => presentAttempt(payment, attempt)),
    refunds: refundsOf(payment).map((refund) => presentRefund(payment, refund)),
    amount_disputed: payment.amountDisputed,
    disputes: payment.disputes.map(({ providerId, status, amount }) => ({ id: providerId, status, amount })),
    created_at: payment.createdAt.toISOString(),
    erased_at: payment.erasedAt?.toISOString() ?? null,
    updated_at: payment.updatedAt.toISOString(),
  };
}

export function presentCheckout(payment: Payment, traits: Traits, now: Date): CheckoutResource {
  return {
    ...presentShared(payment),
    next_attempt: nextAttempt(payment),
    attempts: operationsOf(payment, 'charge').map((attempt) => ({
      ...presentAttempt(payment, attempt),
      action_deadline: attempt.actionDeadline?.toISOString() ?? null,
      can_abandon: attempt.status === 'requires_action' && isClosable(attempt, traits),
    })),
    refunds: refundsOf(payment)
      .filter(({ failureCode }) => failureCode === null || failureCode === 'refund_returned')
      .map((refund) => {
        const { id, status, amount, created_at } = presentRefund(payment, refund);
        return { id, status, amount, created_at };
      }),
    has_email: payment.customerEmail !== null,
    server_time: now.toISOString(),
  };
}

export function presentEvent(event: PaymentEvent & { id: string }): TimelineEventResource {
  return {
    id: event.id,
    type: event.type,
    at: event.at.toISOString(),
    actor: event.actor,
    request_id: event.requestId,
    idempotency_key: event.idempotencyKey,
    operation_id: event.operationId,
    provider_id: event.providerId,
    ledger_id: event.ledgerId,
    detail: event.detail,
  };
}
