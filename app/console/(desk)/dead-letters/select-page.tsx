'use client';

import type { ChangeEvent, ReactNode } from 'react';
import styles from './letters.module.css';

function tickAll({ target }: ChangeEvent<HTMLInputElement>): void {
  for (const box of target.form?.querySelectorAll<HTMLInputElement>('[name=selected]') ?? [])
    box.checked = target.checked;
}

export function SelectPage({ label }: { label: string }): ReactNode {
  return (
    <label className={styles.tick}>
      <input type="checkbox" onChange={tickAll} />
      {label}
    </label>
  );
}
