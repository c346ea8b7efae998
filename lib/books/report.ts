import { type AccountAudit, FINDINGS, type FindingKind, type Line, type Listing } from './findings';

export interface AuditReport {
  result: 'clean' | 'findings' | 'incomplete';
  since: string | null;
  accounts: AccountAudit[];
  /** The accounts that could not be audited. Trouble before any account was reached has no id. */
  errors: { providerAccountId: string | null; message: string }[];
}

const CONCLUSIONS: Record<AuditReport['result'], string> = {
  clean: 'The books agree with the provider.',
  findings: 'The books do not agree.',
  incomplete: 'The audit did not finish.',
};

function describeLine(line: Line<FindingKind | 'unsettled'>): string {
  const { kind, reference, subject, providerId, provider, ledger, payment } = line;
  const sides = Object.entries({ provider, ledger, payment }).filter(([, value]) => value !== null);
  const parts = [
    reference ?? '(no reference)',
    subject,
    providerId,
    kind !== 'unsettled' && FINDINGS[kind],
    sides.length > 0 && `(${sides.map((side) => side.join(' ')).join(', ')})`,
  ];
  // A stranger's reference is a stranger's text, and this goes to a terminal.
  return `    ${parts.filter(Boolean).join(' ')}`.replace(/\p{C}/gu, '?');
}

function describeListing(title: string, { count, listed }: Listing<FindingKind | 'unsettled'>): string[] {
  if (count === 0) return [];
  const rest = count > listed.length ? [`    and ${count - listed.length} more`] : [];
  return [`  ${title}: ${count}`, ...listed.map(describeLine), ...rest];
}

function describeAccount(audit: AccountAudit): string[] {
  const { merchantId, providerAccountId, movements, payments, foreignMovements } = audit;
  return [
    `Merchant ${merchantId}, account ${providerAccountId}`,
    `  Payments: ${payments}. Movements at the provider: ${movements}`,
    ...(foreignMovements > 0 ? [`  Movements of other systems on this shared account: ${foreignMovements}`] : []),
    ...describeListing('Not settled yet, so not judged', audit.unsettled),
    ...describeListing('Findings', audit.findings),
  ];
}

export function describeReport({ result, accounts, errors }: AuditReport): string {
  return [
    ...accounts.flatMap(describeAccount),
    ...errors.map(({ providerAccountId: id, message }) => (id ? `Account ${id}: ${message}` : message)),
    CONCLUSIONS[result],
  ].join('\n');
}
