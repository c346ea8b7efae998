export const CASE_KINDS = [
  /** An outcome has been unknown for too long. */
  'overdue',
  /** The provider's account of something differs from ours. */
  'mismatch',
  /** A failed attempt took or held money after all. */
  'late_money',
  'failed_refund',
  'dispute',
  /** Money moved on a provider account for nothing that we know. */
  'unknown_money',
  /** A provider refuses a merchant's credentials. */
  'credentials',
  /** The daily audit found the books and the provider apart. */
  'audit',
  /** A provider's settlement and the ledger differ. */
  'settlement',
  /** A restored database had forgotten a payment or a refund, and read it back from the provider. */
  'restored',
  /** An operator wants a payment followed up. */
  'inquiry',
] as const;

export type CaseKind = (typeof CASE_KINDS)[number];

/** Something that a person must decide. */
export interface Case {
  id: string;
  merchantId: string;
  paymentId: string | null;
  operationId: string | null;
  kind: CaseKind;
  /** What it is about. One subject has one case of a kind, however often the trouble is seen. */
  subject: string;
  detail: Record<string, string | number>;
  /** An operator's email address. */
  owner: string;
  openedAt: Date;
  resolvedAt: Date | null;
  /** An operator's email address, or null if the provider's answer settled it. */
  resolvedBy: string | null;
  resolution: string | null;
}
