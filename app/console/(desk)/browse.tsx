import type { ReactNode } from 'react';
import type { Locale } from '@/lib/domain/locale';
import { findingTranslator } from '@/lib/i18n/messages/finding';
import { database } from '@/lib/store/database';
import { listMerchants } from '@/lib/store/merchants';
import { FILTER_NAMES, readFilter } from '@/lib/support/list-filter';
import { type Cursor, listPage } from '@/lib/support/list-page';
import button from '@/lib/ui/button.module.css';
import styles from './browse.module.css';
import { BrowseFilters } from './browse-filters';
import { Pager } from './pages';
import { Nothing, Panel } from './panel';
import { PaymentList } from './payment-list';
import { filled, type Query, word } from './query';

interface Props {
  query: Query;
  mayExport: boolean;
  locale: Locale;
}

/** The list of payments, with its filters, its pages and its export. */
export async function Browse({ query, mayExport, locale }: Props): Promise<ReactNode> {
  const t = findingTranslator(locale);
  const typed = filled(query, FILTER_NAMES);
  const isFiltered = Object.keys(typed).length > 0;
  const merchants = await listMerchants(database());
  const filter = readFilter(typed, merchants);
  const cursor = { after: word(query.after), before: word(query.before) };
  const page = typeof filter === 'string' ? null : await listPage(database(), filter, cursor);
  const addressOf = (other?: Cursor | null): string | null =>
    other ? `/console?${new URLSearchParams({ ...typed, ...other })}` : null;
  // Not a Link: one is a download, and the other has to reset the filters' fields.
  const link = (label: string, href: string): ReactNode => (
    <a className={button.quiet} href={href}>
      {label}
    </a>
  );
  return (
    <Panel title={t(isFiltered ? 'list.filtered' : 'list.latest')}>
      <BrowseFilters typed={typed} merchants={merchants} locale={locale} />
      {typeof filter === 'string' && (
        <p role="alert" className={styles.problem}>
          {t(`list.problem.${filter}`)}
        </p>
      )}
      {page?.payments.length === 0 && <Nothing>{t(isFiltered || page.newer ? 'list.noMatch' : 'list.none')}</Nothing>}
      {page?.payments[0] && <PaymentList payments={page.payments} locale={locale} />}
      <Pager
        links={[
          [t('list.newer'), addressOf(page?.newer)],
          [t('list.older'), addressOf(page?.older)],
        ]}
      >
        {mayExport && page?.payments[0] && link(t('list.export'), `/console/export?${new URLSearchParams(typed)}`)}
        {isFiltered && link(t('list.clear'), '/console')}
      </Pager>
    </Panel>
  );
}
