'use client';

import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import styles from './shell.module.css';

export interface Section {
  href: string;
  label: string;
  /** How much work waits there. */
  count?: ReactNode;
}

export interface Group {
  title: string;
  sections: Section[];
}

export function NavigationLinks({ groups }: { groups: Group[] }): ReactNode {
  const path = usePathname();
  const current = groups.flatMap(({ sections }) => sections).findLast(({ href }) => path.startsWith(href));
  return groups.map(({ title, sections }) => (
    <div key={title} className={styles.group}>
      {title && <p>{title}</p>}
      {sections.map((section) => (
        // Not a Link: that would keep the layout, and its counts, as they were.
        <a key={section.href} href={section.href} aria-current={section === current || undefined}>
          {section.label} {section.count && <span className={styles.count}>{section.count}</span>}
        </a>
      ))}
    </div>
  ));
}
