import type { ComponentProps, ReactNode } from 'react';
import { Labelled, type Labels } from './labelled';
import styles from './work.module.css';

export function TextArea({ label, hint, error, ...area }: Labels & Omit<ComponentProps<'textarea'>, 'id'>): ReactNode {
  return (
    <Labelled label={label} hint={hint} error={error}>
      {(ties) => <textarea className={styles.area} rows={2} {...ties} {...area} />}
    </Labelled>
  );
}
