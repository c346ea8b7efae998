'use client';

import Link from 'next/link';
import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import styles from './tabs.module.css';

interface Props {
  label: string;
  look: 'pills' | 'underlined';
  /** The last one whose address begins the page's is the current one. */
  tabs: { href: string; label: string }[];
}

export function Tabs({ label, look, tabs }: Props): ReactNode {
  const path = usePathname();
  const current = tabs.findLast(({ href }) => path.startsWith(href));
  return (
    <nav className={styles[look]} aria-label={label}>
      {tabs.map((tab) => (
        <Link key={tab.href} href={tab.href} prefetch={false} aria-current={tab === current || undefined}>
          {tab.label}
        </Link>
      ))}
    </nav>
  );
}
