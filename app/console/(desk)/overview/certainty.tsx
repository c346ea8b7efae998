import type { ReactNode } from 'react';
import { DUPLICATE_METRICS, VERIFYING_BANDS_SECONDS } from '@/lib/books/tallies/metrics';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { ageText } from '@/lib/support/age';
import button from '@/lib/ui/button.module.css';
import { Money } from '@/lib/ui/money';
import { Reference } from '@/lib/ui/reference';
import { Columns } from '../columns';
import { Nothing, Panel } from '../panel';
import styles from './overview.module.css';
import type { View } from './view';

// The panels about outcomes that were unknown, and requests that came twice.

export function BeingVerified({ overview, listAddress, now, locale, t }: View & { listAddress: string }): ReactNode {
  const { oldest } = overview.verifying;
  const common = consoleTranslator(locale);
  return (
    <Panel title={t('overview.verifying.oldestFirst')} note={t('overview.verifying.note')}>
      {oldest.length === 0 ? (
        <Nothing>{t('overview.verifying.none')}</Nothing>
      ) : (
        <ul className={styles.rows}>
          {oldest.map(({ id, paymentId, reference, kind, number, amount, currency, since }) => (
            <li key={id}>
              <span>
                <a href={`/console/payments/${paymentId}`}>
                  <Reference value={reference} />
                </a>
                <small>{common(`operation.${kind}`, { number: String(number) })}</small>
              </span>
              <span>
                <Money amount={amount} currency={currency} locale={locale} />
                <small>{ageText(since, now, locale)}</small>
              </span>
            </li>
          ))}
          <li className={styles.more}>
            <a className={button.quiet} href={listAddress}>
              {t('overview.verifying.all')}
            </a>
          </li>
        </ul>
      )}
    </Panel>
  );
}

export function TimeToResolution({ overview, t, format }: View): ReactNode {
  const limits = VERIFYING_BANDS_SECONDS.map(format.seconds);
  const bands = [undefined, ...limits].map((from, band) => {
    const limit = limits[band];
    const kind = from ? (limit ? 'between' : 'over') : 'under';
    const label = t(`overview.resolution.band.${kind}`, { from: from ?? '', limit: limit ?? '' });
    return { label, count: overview.totals[`verified_${band}`] ?? 0 };
  });
  const total = bands.reduce((sum, { count }) => sum + count, 0);
  return (
    <Panel title={t('overview.resolution.title')} note={t('overview.resolution.note')}>
      {total === 0 ? (
        <Nothing>{t('overview.resolution.none')}</Nothing>
      ) : (
        <table className={styles.bands}>
          <Columns
            labels={[t('overview.resolution.time'), t('overview.resolution.count'), t('overview.resolution.share')]}
          />
          <tbody>
            {bands.map(({ label, count }) => (
              <tr key={label}>
                <th scope="row">
                  {label}
                  <svg viewBox={`0 0 ${total} 1`} preserveAspectRatio="none" aria-hidden="true">
                    <rect width={count} height={1} />
                  </svg>
                </th>
                <td>{format.count(count)}</td>
                <td>
                  <bdi>{format.share(count, total)}</bdi>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Panel>
  );
}

export function Duplicates({ overview, t, format }: View): ReactNode {
  return (
    <Panel title={t('overview.duplicates.title')}>
      <dl className={styles.rows}>
        {DUPLICATE_METRICS.map((metric) => (
          <div key={metric}>
            <dt>{t(`overview.duplicates.${metric}`)}</dt>
            <dd>{format.count(overview.totals[metric] ?? 0)}</dd>
          </div>
        ))}
      </dl>
    </Panel>
  );
}
