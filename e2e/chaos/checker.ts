// Holds what the provider moved against all that anyone was told. It shares no code with Marra.

export interface Order {
  id: string;
  amount: number;
  /** Of every payment that a reply about the order named. */
  references: Set<string>;
  /** How much the merchant asked to have refunded, under one key. */
  refund: number;
}

export interface Said {
  reference: string;
  status: string;
  amount_captured: number;
  amount_refunded: number;
  attempts?: { number: number; status: string }[];
  refunds?: { status: string }[];
}

const ENDED_UNPAID = ['failed', 'canceled', 'expired'];

function claimsOf({ status, attempts = [], refunds = [] }: Said): string[] {
  const isFinal = (told: string) => told === 'succeeded' || ENDED_UNPAID.includes(told);
  return [
    ...(isFinal(status) ? [status] : []),
    ...attempts.filter((each) => isFinal(each.status)).map((each) => `attempt ${each.number} ${each.status}`),
    ...refunds.filter((each) => isFinal(each.status)).map((each) => `refund ${each.status}`),
  ];
}

/** Every final word of a reply or a webhook, by reference. */
export class Told {
  readonly claims = new Map<string, Set<string>>();

  add(said: Said): void {
    const known = this.claims.get(said.reference) ?? new Set();
    for (const claim of claimsOf(said)) known.add(claim);
    this.claims.set(said.reference, known);
  }

  addRefund(reference: string, refund: { status: string }): void {
    this.add({ reference, status: '', amount_captured: 0, amount_refunded: 0, refunds: [refund] });
  }
}

export interface Evidence {
  orders: Order[];
  told: Told;
  /** As the API gives them at the end. */
  payments: Said[];
  movements: { kind: string; reference: string; amount: number }[];
  /** What the merchant's endpoint received, each as its reference and type. */
  webhooks: Set<string>;
}

/** For each promise, the references or orders that break it. */
export function check({ orders, told, payments, movements, webhooks }: Evidence) {
  const broken = { movedTwice: [], lost: [], falseStatus: [], eventsLost: [] } as Record<string, string[]>;
  const finals = new Map(payments.map((payment) => [payment.reference, payment]));
  const moved = new Map<string, Evidence['movements']>();
  for (const movement of movements) moved.set(movement.reference, [...(moved.get(movement.reference) ?? []), movement]);

  for (const { id, amount, references, refund } of orders) {
    const [reference = id] = references;
    const amounts = (kind: string) =>
      (moved.get(reference) ?? []).filter((movement) => movement.kind === kind).map((movement) => movement.amount);
    const [[charged = 0, ...chargedAgain], [refunded = 0, ...refundedAgain]] = [amounts('charge'), amounts('refund')];
    moved.delete(reference);
    if (references.size > 1 || chargedAgain.length + refundedAgain.length > 0) broken.movedTwice.push(reference);

    const payment = finals.get(reference);
    if (!payment || (refund > 0 && payment.refunds?.length !== 1)) {
      broken.lost.push(reference);
      continue;
    }
    const truths = claimsOf(payment);
    const isTrue =
      [...(told.claims.get(reference) ?? [])].every((claim) => truths.includes(claim)) &&
      charged === (payment.status === 'succeeded' ? amount : 0) &&
      refunded === (truths.includes('refund succeeded') ? refund : 0) &&
      payment.amount_captured === charged &&
      payment.amount_refunded === refunded;
    if (!isTrue) broken.falseStatus.push(reference);

    const results = truths.filter((truth) => !truth.startsWith('attempt'));
    const types = results.map((truth) => (truth.startsWith('refund') ? truth.replace(' ', '.') : `payment.${truth}`));
    if (types.some((type) => !webhooks.has(`${reference} ${type}`))) broken.eventsLost.push(reference);
  }
  // Money under a reference that no reply named is a second payment for someone's order.
  broken.movedTwice.push(...moved.keys());
  return broken;
}
