import type { ReactNode } from 'react';
import forms from './forms/forms.module.css';
import styles from './settings.module.css';

/** What a page is for, with the buttons that add to it. */
export function Intro({
  title,
  about,
  children,
}: {
  title?: string;
  about: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className={styles.heading}>
      <div>
        {title && <h1>{title}</h1>}
        <p className={styles.muted}>{about}</p>
      </div>
      {children && <div className={forms.buttons}>{children}</div>}
    </div>
  );
}

/** One item of a list: what it is, a quieter line of facts, and at the end what can be done with it. */
export function Row({
  title,
  facts,
  children,
}: {
  title: ReactNode;
  facts: string[];
  children?: ReactNode;
}): ReactNode {
  return (
    <li>
      <div className={styles.what}>
        <div className={styles.line}>{title}</div>
        <p className={styles.muted}>{facts.filter(Boolean).join(' · ')}</p>
      </div>
      {children && <div className={styles.actions}>{children}</div>}
    </li>
  );
}

export function Code({ children }: { children: string }): ReactNode {
  return (
    <code className={styles.code} dir="ltr" translate="no">
      {children}
    </code>
  );
}

/** A provider's name in the registry is its own, in lower case. */
export function providerTitle(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}
