import Link from 'next/link';
import type { ReactNode } from 'react';
import tones from '@/app/_shared/tones.module.css';
import { type Row, rowsOf } from '@/lib/books/statement/rows';
import type { Section, Statement } from '@/lib/books/statement/statement';
import type { Locale } from '@/lib/domain/locale';
import { amountText } from '@/lib/i18n/amount-text';
import { formatFigure, formatTime, isolate, isolateLtr } from '@/lib/i18n/format';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import button from '@/lib/ui/button.module.css';
import { Money } from '@/lib/ui/money';
import { Columns } from '../columns';
import detail from '../detail.module.css';
import { Nothing, Panel } from '../panel';
import queue from '../queue.module.css';
import { Badge } from '../status-badge';
import { STATEMENTS } from './asked';
import { PrintButton } from './print-button';
import styles from './statement.module.css';

interface Props {
  statement: Statement;
  locale: Locale;
}

function Balance({ section, locale }: { section: Section; locale: Locale }): ReactNode {
  const t = consoleTranslator(locale);
  const { currency, difference } = section;
  const { balance, notes } = rowsOf(section);
  const shown = ({ name, count, amount }: Row): ReactNode => (
    <tr key={name} data-row={name} data-empty={count === 0 || undefined}>
      <th scope="row">{t(`statement.row.${name}`)}</th>
      <td>{count}</td>
      <td>
        {name === 'closing' ? (
          <Money amount={amount} currency={currency} locale={locale} />
        ) : (
          <bdi dir="ltr">{formatFigure(amount, currency, locale)}</bdi>
        )}
      </td>
    </tr>
  );
  return (
    <Panel title={currency} note={difference ? undefined : t('statement.addsUp')}>
      {difference !== 0n && (
        <p role="alert" className={`${styles.apart} ${tones.danger}`}>
          {t('statement.apart', { amount: amountText(difference, section, locale) })}
        </p>
      )}
      <table className={styles.figures}>
        <Columns labels={[t('statement.line'), t('statement.count'), t('field.amount')]} />
        <tbody>{balance.map(shown)}</tbody>
        {notes.length > 0 && (
          <tbody>
            <tr>
              <th scope="rowgroup" colSpan={3}>
                {t('statement.notes')}
              </th>
            </tr>
            {notes.map(shown)}
          </tbody>
        )}
      </table>
    </Panel>
  );
}

function OpenCases({ statement: { openCases }, locale }: Props): ReactNode {
  const t = consoleTranslator(locale);
  return (
    <Panel title={t('statement.openCases')}>
      {openCases.length === 0 && <Nothing>{t('statement.noCases')}</Nothing>}
      {openCases.map(({ kind, count }) => (
        <div key={kind} className={detail.entry}>
          <p className={detail.line}>
            <Link href={`/console/cases?kind=${kind}`} prefetch={false}>
              {t(`caseKind.${kind}`)}
            </Link>
            {count}
          </p>
        </div>
      ))}
    </Panel>
  );
}

export function Sheet({ statement, name, locale }: Props & { name: string }): ReactNode {
  const t = consoleTranslator(locale);
  const { merchantId, period, madeAt, isFinal, currencies } = statement;
  const { from, to, timeZone, finalAt } = period;
  const day = (date: string): string => formatTime(date, 'date', locale, 'UTC');
  const time = (at: Date): string => isolate(formatTime(at, 'dateTime', locale, timeZone));
  return (
    <article className={styles.stack}>
      <header className={styles.heading}>
        <div>
          <div className={detail.title}>
            <h2>
              <bdi>{name}</bdi> · {t('statement.period', { from: day(from), to: day(to) })}
            </h2>
            <Badge tone={isFinal ? tones.success : tones.pending}>
              {t(isFinal ? 'statement.state.final' : 'statement.state.provisional')}
            </Badge>
          </div>
          <p>{isFinal ? t('statement.final') : t('statement.provisional', { time: time(finalAt) })}</p>
          <p>{t('statement.made', { zone: isolateLtr(timeZone), time: time(madeAt) })}</p>
        </div>
        <div className={`${queue.controls} ${styles.unprinted}`}>
          <a
            className={button.primary}
            href={`${STATEMENTS}/journal?${new URLSearchParams({ merchant: merchantId, from, to })}`}
          >
            {t('statement.journal')}
          </a>
          <PrintButton>{t('statement.print')}</PrintButton>
        </div>
      </header>
      {currencies.length === 0 && <p>{t('statement.empty')}</p>}
      <div className={styles.sections}>
        {currencies.map((section) => (
          <Balance key={section.currency} section={section} locale={locale} />
        ))}
        <OpenCases statement={statement} locale={locale} />
      </div>
    </article>
  );
}
