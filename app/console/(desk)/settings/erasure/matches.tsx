import type { ReactNode } from 'react';
import type { Locale } from '@/lib/domain/locale';
import { erasureTranslator } from '@/lib/i18n/messages/erasure';
import { database } from '@/lib/store/database';
import type { Matches } from '@/lib/support/erasure';
import { listSummaries } from '@/lib/support/payment-summaries';
import button from '@/lib/ui/button.module.css';
import { Nothing } from '../../panel';
import { PaymentList } from '../../payment-list';
import styles from './erasure.module.css';
import { BrowserPanel as Panel } from './erasure-form';

const MAX_SHOWN = 20;

/** The form carries the ids that were found, so that what is erased is what was confirmed, and no later payment. */
export async function showMatches({ final, inProgress, hasMore }: Matches, locale: Locale): Promise<ReactNode> {
  const t = erasureTranslator(locale);
  const list = async (ids: string[]): Promise<ReactNode> => (
    <PaymentList payments={await listSummaries(database(), { id: { in: ids } }, MAX_SHOWN)} locale={locale} />
  );
  const count = final.length;
  const ids = final.join(' ');
  return (
    <>
      {inProgress.length > 0 && (
        <Panel title={t('inProgress.title', { count: inProgress.length })} note={t('inProgress.about')}>
          {await list(inProgress)}
        </Panel>
      )}
      {count > 0 && (
        <Panel
          title={t('found.title', { count })}
          note={count > MAX_SHOWN ? t('found.newest', { count: MAX_SHOWN }) : undefined}
        >
          {await list(final)}
          {hasMore && <Nothing>{t('found.more')}</Nothing>}
          <div className={styles.confirm} key={ids}>
            <dl>
              <dt>{t('found.goes')}</dt>
              <dd>{t('found.goesList')}</dd>
              <dt>{t('found.stays')}</dt>
              <dd>{t('found.staysList')}</dd>
            </dl>
            <input type="hidden" name="payments" value={ids} />
            <label>
              <input type="checkbox" name="confirmed" />
              {t('found.confirm')}
            </label>
            <button className={`${button.primary} ${styles.erase}`} type="submit">
              {t('found.submit', { count })}
            </button>
          </div>
        </Panel>
      )}
    </>
  );
}
