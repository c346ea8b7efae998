// The checker imports nothing from outside this folder. These are its own readings of what it is shown.

export interface Movement {
  kind: string;
  amount: number;
}

/** One charge, as the provider itself has it. */
export interface ChargeFacts {
  /** The attempt that asked for it. */
  attemptId: string;
  amount: number;
  /** Whether it has ever held or taken money. */
  wasApproved: boolean;
  isHeld: boolean;
  /** It was given a final "no", by the provider or by a person, and was approved after all. */
  wentBackOnNo: boolean;
  movements: readonly Movement[];
  /** The amounts of the refunds that Marra asked for, and that have reached the customer. */
  refundsAsked: number[];
  /** Of what disputes have withheld, how much the customer has for good. */
  lostInDisputes: number;
}

export interface Witness {
  chargesOf(reference: string): ChargeFacts[];
}

export interface ToldAttempt {
  id: string;
  number: number;
  status: string;
  /** Null for a number that was burned. */
  method: string | null;
  late_money: { amount: number; returned: boolean } | null;
}

export interface ToldRefund {
  id: string;
  status: string;
  amount: number;
}

/** A payment in a reply, on a page or in a webhook. */
export interface ToldPayment {
  reference: string;
  status: string;
  version: number;
  amount: number;
  amount_captured: number;
  amount_refunded: number;
  amount_reversed: number;
  attempts?: ToldAttempt[];
  refunds?: ToldRefund[];
}

export interface ToldEvent {
  id: string;
  type: string;
  data: {
    payment: ToldPayment;
    amount: number;
    attempt: ToldAttempt | null;
    refund: ToldRefund | null;
    notice: { kind: string; text: string | null } | null;
  };
}

/** One press of Pay. */
export interface Press {
  attempt: number;
  key: string;
}

/** What Marra holds of a payment when everything is over. */
export interface Books {
  payment: ToldPayment & {
    order_id: string | null;
    metadata: Record<string, string>;
    amount_disputed: number;
    attempts: ToldAttempt[];
    refunds: ToldRefund[];
  };
  operations: {
    id: string;
    kind: string;
    status: string;
    amount: number;
    chargeId: string | null;
    sends: number;
    idempotencyKey: string | null;
  }[];
  transfers: (Movement & { debit: string; credit: string })[];
  cases: { kind: string; operationId: string | null; owner: string; resolvedAt: Date | null }[];
}

export const ENDED_UNPAID = ['failed', 'canceled', 'expired'];
export const FINAL = ['succeeded', ...ENDED_UNPAID];
export const UNRESOLVED = ['processing', 'requires_action', 'verifying'];

export function total(movements: readonly Movement[], kind: string): number {
  return movements.reduce((sum, movement) => sum + (movement.kind === kind ? movement.amount : 0), 0);
}

export function takenBy({ movements }: ChargeFacts): number {
  return total(movements, 'charge');
}

/** What has gone back to the customer as refunds, and has stayed there. */
export function refundedBy({ movements }: ChargeFacts): number {
  return total(movements, 'refund') - total(movements, 'refund_failure');
}

/** Money that moves after a final "no" makes a liar of anyone. That money is judged by its return. */
export function belies(charge: ChargeFacts): boolean {
  return (takenBy(charge) > 0 || charge.isHeld) && !charge.wentBackOnNo;
}
