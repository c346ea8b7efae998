/** What a merchant is told. */
export const ANNOUNCEMENT_TYPES = [
  'payment.requires_action',
  'payment.attempt_failed',
  'payment.authorized',
  'payment.succeeded',
  'payment.failed',
  'payment.canceled',
  'payment.expired',
  'payment.capture_failed',
  'payment.cancel_failed',
  'payment.reversed',
  'payment.late_money',
  'payment.late_money_returned',
  'refund.succeeded',
  'refund.failed',
  'dispute.opened',
  'dispute.won',
  'dispute.lost',
  'customer.notice',
] as const;

export type AnnouncementType = (typeof ANNOUNCEMENT_TYPES)[number];

/** What a customer is told. */
export const NOTICE_KINDS = [
  'receipt',
  'authorized',
  /** An attempt failed after so long that they may have left. The payment was then still open. */
  'attempt_failed',
  /** The payment ended unpaid, after they had tried to pay. */
  'ended',
  'refund',
  /** A refund that they were told of has come back. */
  'refund_failed',
  'reversed',
  'late_money',
  'late_money_returned',
] as const;

export type NoticeKind = (typeof NOTICE_KINDS)[number];

/** Committed with the change that it tells of, whose payment is the state to describe. */
export interface Announcement {
  id: string;
  type: AnnouncementType;
  /** Set for `customer.notice` alone. */
  notice: NoticeKind | null;
  /** The attempt, capture, void or refund that it is about. */
  operationId: string | null;
  /** The provider's id of the dispute that it is about. */
  disputeId: string | null;
  /** The amount that it is about, which need not be the payment's. */
  amount: number;
}
