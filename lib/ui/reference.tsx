import type { ReactNode } from 'react';
import { groupReference } from '@/lib/domain/reference';
import styles from './figures.module.css';

/** A payment's reference in groups of three. Unisolated, Arabic text would show the groups in reverse. */
export function Reference({ value }: { value: string }): ReactNode {
  return (
    <bdi className={styles.figure} dir="ltr" translate="no">
      {groupReference(value)}
    </bdi>
  );
}
