import Link from 'next/link';
import type { ComponentProps, ReactNode } from 'react';
import type { Locale } from '@/lib/domain/locale';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import button from '@/lib/ui/button.module.css';
import styles from './pages.module.css';
import type { Query } from './query';

interface PagerProps {
  /** One that has no address is left out. */
  links: [label: string, href: ComponentProps<typeof Link>['href'] | null][];
  /** At the other end of the line. */
  children?: ReactNode;
}

/** The foot of a list, with the ways to its other pages. */
export function Pager({ links, children }: PagerProps): ReactNode {
  return (
    <div className={styles.foot}>
      <div>{children}</div>
      <div>
        {links.map(
          ([label, href]) =>
            href && (
              <Link key={label} className={button.quiet} href={href} prefetch={false}>
                {label}
              </Link>
            ),
        )}
      </div>
    </div>
  );
}

interface PagesProps {
  path: string;
  query: Query;
  nextCursor: string | null;
  locale: Locale;
}

/** For a list that is read onward from a cursor. */
export function Pages({ path, query: { after, ...filters }, nextCursor, locale }: PagesProps): ReactNode {
  const t = consoleTranslator(locale);
  const first = after ? { pathname: path, query: filters } : null;
  const next = nextCursor && { pathname: path, query: { ...filters, after: nextCursor } };
  return (
    <Pager
      links={[
        [t('queue.first'), first],
        [t('queue.next'), next],
      ]}
    />
  );
}
