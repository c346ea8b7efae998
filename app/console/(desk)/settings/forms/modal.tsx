'use client';

import { type ReactNode, type RefObject, useEffect, useId } from 'react';
import styles from './forms.module.css';

interface Props {
  /** Closing the element, where unmounting would not, gives the focus back to what opened it. */
  ref: RefObject<HTMLDialogElement | null>;
  title: string;
  onClose(): void;
  children: ReactNode;
}

export function Modal({ ref, title, onClose, children }: Props): ReactNode {
  const id = useId();
  useEffect(() => ref.current?.showModal(), [ref]);
  return (
    <dialog ref={ref} className={styles.modal} aria-labelledby={id} onClose={onClose}>
      <h2 id={id}>{title}</h2>
      {children}
    </dialog>
  );
}
