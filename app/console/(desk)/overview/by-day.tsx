import type { ReactNode } from 'react';
import { type Currency, toDecimalString } from '@/lib/domain/money';
import { amountText } from '@/lib/i18n/amount-text';
import { formatFigure } from '@/lib/i18n/format';
import type { Overview } from '@/lib/support/overview';
import { Money } from '@/lib/ui/money';
import { Nothing, Panel } from '../panel';
import { type Bar, Chart, type Series } from './chart';
import styles from './overview.module.css';
import type { View } from './view';

interface VolumeProps extends View {
  shown: Overview['volumes'][number] | undefined;
  addressOf(currency: Currency): string;
}

/** One currency at a time, since amounts in different ones cannot be added up. */
export function VolumeByDay({ overview, shown, addressOf, locale, t, format }: VolumeProps): ReactNode {
  const title = t('overview.volume.byDay');
  if (!shown) {
    return (
      <Panel title={title}>
        <Nothing>{t('overview.volume.none')}</Nothing>
      </Panel>
    );
  }
  const { currency } = shown;
  const bars = overview.days.map(({ day, volume }): Bar => {
    const amount = volume[currency] ?? 0n;
    return {
      day,
      values: [Number(toDecimalString(amount, currency))],
      cells: [formatFigure(amount, currency, locale)],
    };
  });
  const summary = t('overview.volume.chart', { total: amountText(shown.amount, shown, locale) });
  const series: Series[] = [{ label: currency, tone: 'accent' }];
  return (
    <Panel title={title} note={t('overview.volume.note')}>
      <Chart {...{ title, summary, series, bars, t, format }} columns={[currency]} />
      {overview.volumes.length > 1 && (
        <ul className={styles.currencies}>
          {overview.volumes.map((volume) => (
            <li key={volume.currency}>
              <a href={addressOf(volume.currency)} aria-current={volume === shown || undefined}>
                <Money {...volume} locale={locale} />
              </a>
            </li>
          ))}
        </ul>
      )}
    </Panel>
  );
}

export function PaymentsByDay({ overview, t, format }: View): ReactNode {
  const title = t('overview.success.byDay');
  const { created = 0, paid = 0 } = overview.totals;
  const series: Series[] = [
    { label: t('overview.success.paid'), tone: 'accent' },
    { label: t('overview.success.failed'), tone: 'danger' },
    { label: t('overview.success.closed'), tone: 'neutral' },
    { label: t('overview.success.unfinished'), tone: 'pending' },
  ];
  const bars = overview.days.map((day): Bar => {
    const ended = day.paid + day.failed + day.closed;
    const values = [day.paid, day.failed, day.closed, day.created - ended];
    return {
      day: day.day,
      values,
      cells: [...values.map((value) => format.count(value)), format.share(day.paid, ended)],
    };
  });
  const summary = t('overview.success.chart', { created: format.count(created), paid: format.count(paid) });
  const columns = [...series.map(({ label }) => label), t('overview.success.title')];
  return (
    <Panel title={title}>
      {created > 0 ? (
        <Chart {...{ title, summary, series, columns, bars, t, format }} />
      ) : (
        <Nothing>{t('overview.noPayments')}</Nothing>
      )}
    </Panel>
  );
}
