import type { ReactNode } from 'react';
import tones from '@/app/_shared/tones.module.css';
import type { PaymentStatus } from '@/lib/domain/status';
import styles from './status-badge.module.css';

export const STATUS_TONES: Record<PaymentStatus, string | undefined> = {
  open: tones.neutral,
  processing: tones.pending,
  requires_action: tones.pending,
  verifying: tones.pending,
  authorized: tones.warning,
  succeeded: tones.success,
  failed: tones.danger,
  canceled: tones.neutral,
  expired: tones.neutral,
};

export function StatusBadge({ status, children }: { status: PaymentStatus; children: string }): ReactNode {
  return <Badge tone={STATUS_TONES[status]}>{children}</Badge>;
}

export function Badge({ tone, children }: { tone: string | undefined; children: string }): ReactNode {
  return <span className={`${styles.badge} ${tone}`}>{children}</span>;
}
