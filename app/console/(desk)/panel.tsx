import { type ReactNode, useId } from 'react';
import styles from './panel.module.css';

/** A titled card, which is also a landmark that a screen reader can jump to. */
export function Panel({ title, note, children }: { title: string; note?: string; children: ReactNode }): ReactNode {
  const id = useId();
  return (
    <section className={styles.panel} aria-labelledby={id}>
      <header className={styles.header}>
        <h2 id={id}>{title}</h2>
        {note && <p className={styles.note}>{note}</p>}
      </header>
      {children}
    </section>
  );
}

export function Nothing({ children }: { children: string }): ReactNode {
  return <p className={styles.nothing}>{children}</p>;
}
