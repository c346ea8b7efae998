import type { ReactNode } from 'react';
import { DUPLICATE_METRICS } from '@/lib/books/tallies/metrics';
import { ageText } from '@/lib/support/age';
import type { Overview } from '@/lib/support/overview';
import { Money } from '@/lib/ui/money';
import styles from './overview.module.css';
import type { View } from './view';

function Figure({ title, note, children }: { title: string; note: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <dt>{title}</dt>
      <dd className={styles.figure}>{children}</dd>
      <dd>{note}</dd>
    </div>
  );
}

export function Figures({
  overview,
  shown,
  now,
  locale,
  t,
  format,
}: View & { shown: Overview['volumes'][number] | undefined }): ReactNode {
  const { totals, volumes, verifying } = overview;
  const { paid = 0, failed = 0, closed = 0 } = totals;
  const ended = paid + failed + closed;
  const [oldest] = verifying.oldest;
  const duplicates = DUPLICATE_METRICS.reduce((sum, metric) => sum + (totals[metric] ?? 0), 0);
  return (
    <section aria-label={t('overview.figures')}>
      <dl className={styles.figures}>
        <Figure
          title={t('overview.volume.title')}
          note={t('overview.volume.others', { count: Math.max(0, volumes.length - 1) })}
        >
          {shown ? <Money {...shown} locale={locale} /> : format.count(0)}
        </Figure>
        <Figure
          title={t('overview.success.title')}
          note={t('overview.success.note', { paid: format.count(paid), ended: format.count(ended) })}
        >
          <bdi>{format.share(paid, ended)}</bdi>
        </Figure>
        <Figure
          title={t('overview.verifying.title')}
          note={
            oldest
              ? t('overview.verifying.oldest', { age: ageText(oldest.since, now, locale) })
              : t('overview.verifying.none')
          }
        >
          {format.count(verifying.count)}
        </Figure>
        <Figure title={t('overview.duplicates.title')} note={t('overview.duplicates.note')}>
          {format.count(duplicates)}
        </Figure>
      </dl>
    </section>
  );
}
