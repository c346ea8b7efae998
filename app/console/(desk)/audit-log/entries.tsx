import type { ReactNode } from 'react';
import type { Locale } from '@/lib/domain/locale';
import { formatTime } from '@/lib/i18n/format';
import { accessTranslator } from '@/lib/i18n/messages/access';
import type { AuditEntry } from '@/lib/support/audit-log';
import type { StaffAction } from '@/lib/support/staff-log';
import { Reference } from '@/lib/ui/reference';
import { Columns } from '../columns';
import styles from '../staff.module.css';
import { entryFacts } from './entry-facts';

function About({ entry, locale }: { entry: AuditEntry; locale: Locale }): ReactNode {
  return (
    <>
      {entry.reference && (
        <a href={`/console/payments/${entry.paymentId}`}>
          <Reference value={entry.reference} />
        </a>
      )}
      <p className={styles.facts}>
        {entryFacts(entry, locale).map(([label, value]) => (
          <span key={label}>
            <span>{label}</span> <bdi>{value}</bdi>
          </span>
        ))}
      </p>
    </>
  );
}

interface Props {
  entries: AuditEntry[];
  timeZone: string;
  locale: Locale;
}

export function Entries({ entries, timeZone, locale }: Props): ReactNode {
  const t = accessTranslator(locale);
  return (
    <table className={styles.table}>
      <Columns labels={(['action', 'operator', 'details', 'time'] as const).map((column) => t(`audit.${column}`))} />
      <tbody>
        {entries.map((entry) => (
          <tr key={entry.id}>
            <th scope="row">{t(`action.${entry.action as StaffAction}`)}</th>
            <td>
              <bdi>{entry.operatorEmail ?? t('audit.command')}</bdi>
            </td>
            <td>
              <About entry={entry} locale={locale} />
            </td>
            <td>
              <time dateTime={entry.at.toISOString()} title={entry.at.toISOString()}>
                {formatTime(entry.at, 'dateTime', locale, timeZone)}
              </time>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
