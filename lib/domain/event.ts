/** Who caused an event. */
export type Actor = 'merchant' | 'customer' | 'worker' | 'provider' | 'operator';

type OfOperation = { kind: string; number: number };
type OfWebhook = { event: string; type: string; endpoint: string; tries: number };

/** Every kind of timeline event, with its details. None holds personal data. */
export interface EventDetails {
  'payment.created': { amount: number; currency: string };
  'payment.status_changed': { from: string; to: string };
  /** Cancel or expiry was wished for. The status follows once nothing can take money. */
  'payment.close_requested': { as: string };
  /** The customer's personal data was erased. */
  'payment.erased': Record<string, never>;
  /** The intent is committed, and its first send begins. */
  'operation.started': OfOperation & { amount: number };
  /** The provider is down, so the operation waits its turn. */
  'operation.queued': OfOperation & { amount: number };
  /** An operation that was waiting is sent for the first time. */
  'operation.sent': OfOperation;
  /** A restored database had forgotten it, and the provider had not. */
  'operation.recovered': OfOperation;
  'operation.prepared': OfOperation;
  'operation.resent': OfOperation & { send: number };
  /** A call that settled nothing: unknown, absent, in progress, rejected or not sent. */
  'operation.answered': OfOperation & { call: string; outcome: string; reason?: string };
  'operation.action_required': OfOperation;
  'operation.action_released': OfOperation;
  'operation.closing': OfOperation & { code: string };
  /** The provider's account of it differs from ours in `fields`. */
  'operation.mismatched': OfOperation & { fields: string };
  'operation.authorized': OfOperation & { call: string; amount: number };
  'operation.succeeded': OfOperation & { call: string; amount: number };
  'operation.failed': OfOperation & { code: string };
  /** A person ended the doubt, while the provider's answer was `answer`. The case keeps who and why. */
  'operation.decided': OfOperation & { as: string; answer: string };
  /** It was done at the provider, and not by us. */
  'operation.observed': OfOperation & { amount: number };
  /** A failed attempt has taken money, or with `held` is holding it. */
  'operation.late_money': OfOperation & { amount: number; held: boolean };
  /** A movement that no operation stands for, such as a reversal or a dispute's. */
  'money.moved': { movement: string; amount: number };
  'dispute.changed': { status: string; amount: number };
  'case.opened': { case: string; kind: string };
  /** Finance settled it with a transfer of its own. */
  'case.adjusted': { case: string; direction: string; amount: number };
  'case.resolved': { case: string; kind: string };
  /** The customer gave an address while they waited. */
  'notice.requested': Record<string, never>;
  /** The mail server took the notice of the merchant event `event`, or refused its recipient for good. */
  'notice.sent': { notice: string; event: string };
  'notice.refused': { notice: string; event: string; code: string };
  'notice.resent': { notice: string };
  /** The provider sent an event, with this id and type of its own. It is only a reason to ask. */
  'webhook.received': { event: string; type: string };
  'webhook.delivered': OfWebhook;
  /** The first try failed. Those after it are not noted, but for the last. */
  'webhook.failed': OfWebhook & { reason: string };
  'webhook.abandoned': OfWebhook & { reason: string };
  'webhook.resent': { event: string; type: string };
  'request.replayed': Record<string, never>;
  'request.refused': { code: string };
}

export type EventType = keyof EventDetails;

/** One line of a payment's timeline, with the chain of ids that explains it. */
export interface PaymentEvent {
  paymentId: string;
  type: EventType;
  at: Date;
  actor: Actor;
  requestId: string | null;
  idempotencyKey: string | null;
  operationId: string | null;
  providerId: string | null;
  ledgerId: string | null;
  detail: Record<string, string | number | boolean>;
}

export function eventOf<Type extends EventType>(
  paymentId: string,
  type: Type,
  detail: EventDetails[Type],
  { actor, requestId, key }: { actor: Actor; requestId: string | null; key?: { key: string } },
  at: Date,
): PaymentEvent {
  const idempotencyKey = key?.key ?? null;
  return {
    paymentId,
    type,
    at,
    actor,
    requestId,
    idempotencyKey,
    operationId: null,
    providerId: null,
    ledgerId: null,
    detail,
  };
}
