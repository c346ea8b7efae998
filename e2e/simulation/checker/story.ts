import {
  belies,
  type ChargeFacts,
  ENDED_UNPAID,
  FINAL,
  type Press,
  type ToldAttempt,
  type ToldEvent,
  type ToldPayment,
  type ToldRefund,
  takenBy,
  total,
} from './facts';

export type Rule =
  | 'charged_twice'
  | 'false_paid'
  | 'false_not_charged'
  | 'false_refund'
  | 'final_changed'
  | 'key'
  | 'ledger'
  | 'late_money_kept'
  | 'unresolved'
  | 'not_notified'
  | 'unsigned_webhook'
  | 'unexplained'
  | 'error';

/** All that anyone has been told of one payment. Each statement is held against the provider as it is made. */
export class Story {
  /** The ids of the attempts and refunds that anyone was told had failed. */
  readonly failedAttempts = new Set<string>();
  readonly failedRefunds = new Set<string>();
  readonly presses = new Set<Press>();
  /** The presses of Pay that a page went back to its form after. */
  readonly givenUp = new Set<Press>();
  /** The operations that a person has called failed, with no final word from the provider. */
  readonly failedByHand = new Set<string>();
  readonly events = new Map<string, ToldEvent>();
  private readonly statuses = new Map<number, string>();

  constructor(
    private readonly witness: () => ChargeFacts[],
    readonly must: (rule: Rule, holds: boolean, otherwise: string) => void,
  ) {}

  charges(): ChargeFacts[] {
    return this.witness().map((charge) =>
      this.failedByHand.has(charge.attemptId) ? { ...charge, wentBackOnNo: true } : charge,
    );
  }

  toldPayment(payment: ToldPayment, charges = this.charges()): void {
    const { status, amount, amount_captured: captured, amount_refunded: refunded } = payment;
    const says = `Version ${payment.version} said ${status}`;
    this.keepsItsWord(payment);
    if (status === 'succeeded' || captured > 0) {
      const paid = charges.filter((charge) => charge.amount === amount && takenBy(charge) === captured && captured > 0);
      this.must('false_paid', paid.length > 0, `${says} with ${captured}, which no charge had taken`);
      const gaveBack = (kind: string, told: number) => paid.some(({ movements }) => total(movements, kind) >= told);
      this.must('false_refund', gaveBack('refund', refunded), `${says} with ${refunded} refunded, before it was`);
      this.must(
        'false_refund',
        gaveBack('reversal', payment.amount_reversed),
        `${says} with a reversal that never was`,
      );
    } else if (status === 'authorized') {
      const wasHeld = charges.some((charge) => charge.wasApproved && charge.amount === amount);
      this.must('false_paid', wasHeld, `${says}, and that amount was never held`);
    } else if (ENDED_UNPAID.includes(status)) {
      this.must('false_not_charged', !charges.some(belies), `${says}, and money is taken or held`);
    }
    for (const attempt of payment.attempts ?? []) this.toldAttempt(attempt, charges);
    for (const refund of payment.refunds ?? []) this.toldRefund(refund, charges);
  }

  toldAttempt({ id, number, status, late_money: late }: ToldAttempt, charges = this.charges()): void {
    const own = charges.filter(({ attemptId }) => attemptId === id);
    const says = `Attempt ${number} was called ${status}`;
    if (status === 'failed') {
      this.failedAttempts.add(id);
      this.must('false_not_charged', !own.some(belies), `${says}, and its money is taken or held`);
    }
    const isApproved = own.some((charge) => (status === 'succeeded' ? takenBy(charge) > 0 : charge.wasApproved));
    if (status === 'succeeded' || status === 'authorized' || late)
      this.must('false_paid', isApproved, `${says} too soon`);
    if (!late?.returned) return;
    const isBack = own.every(({ isHeld, movements, lostInDisputes }) => {
      const returned = total(movements, 'refund') + total(movements, 'reversal') + lostInDisputes;
      return !isHeld && returned >= total(movements, 'charge');
    });
    this.must('false_refund', isBack, `The late money of attempt ${number} was called returned before it was`);
  }

  toldRefund({ id, status, amount }: ToldRefund, charges = this.charges()): void {
    if (status === 'failed') this.failedRefunds.add(id);
    if (status !== 'succeeded') return;
    const isPaidOut = charges.some(({ movements }) =>
      movements.some((one) => one.kind === 'refund' && one.amount === amount),
    );
    this.must('false_refund', isPaidOut, `A refund of ${amount} was called succeeded before it left`);
  }

  toldEvent(event: ToldEvent): void {
    const { payment, attempt, refund, notice } = event.data;
    const charges = this.charges();
    this.events.set(event.id, event);
    this.toldPayment(payment, charges);
    if (attempt) this.toldAttempt(attempt, charges);
    if (refund) this.toldRefund(refund, charges);
    // Most readers go by its name alone.
    const name = notice ? notice.kind : event.type;
    const { status } = payment;
    const fits: Record<string, boolean> = {
      receipt: status === 'succeeded' && event.data.amount === payment.amount_captured,
      ended: ENDED_UNPAID.includes(status),
      attempt_failed: attempt?.status === 'failed',
      'payment.attempt_failed': attempt?.status === 'failed',
      refund: refund?.status === 'succeeded',
      'refund.succeeded': refund?.status === 'succeeded',
      'refund.failed': refund?.status === 'failed',
      ...Object.fromEntries(FINAL.map((final) => [`payment.${final}`, status === final])),
    };
    this.must('unexplained', fits[name] ?? true, `"${name}" was sent of a payment that is ${status}`);
  }

  private keepsItsWord({ version, status }: ToldPayment): void {
    for (const [otherVersion, other] of this.statuses) {
      const isBound = otherVersion === version || FINAL.includes(otherVersion < version ? other : status);
      if (isBound && other !== status) {
        this.must('final_changed', false, `Version ${otherVersion} said ${other}, and version ${version} ${status}`);
      }
    }
    this.statuses.set(version, status);
  }
}
