import Bowser from 'bowser';
import type { ReactNode } from 'react';
import type { Locale } from '@/lib/domain/locale';
import { formatTime } from '@/lib/i18n/format';
import { accessTranslator } from '@/lib/i18n/messages/access';
import type { ListedSession } from '@/lib/support/staff';
import detail from './detail.module.css';
import styles from './staff.module.css';

/** Longer than any real browser's, and short enough to parse quickly. */
const MAX_AGENT_CHARS = 300;

interface Props {
  session: ListedSession;
  timeZone: string;
  locale: Locale;
  children?: ReactNode;
}

export function SessionRow({ session, timeZone, locale, children }: Props): ReactNode {
  const t = accessTranslator(locale);
  const { browser, os } = Bowser.parse(session.userAgent?.slice(0, MAX_AGENT_CHARS) || ' ');
  const device = browser.name && os.name && t('sessions.device', { browser: browser.name, system: os.name });
  return (
    <div className={styles.row}>
      <div id={session.id}>
        <strong>{device || t('sessions.unknownDevice')}</strong>
        <p className={detail.muted}>
          <bdi>{session.ipAddress || t('sessions.unknownAddress')}</bdi> ·{' '}
          {t('sessions.since', { time: formatTime(session.createdAt, 'dateTime', locale, timeZone) })}
        </p>
      </div>
      {children}
    </div>
  );
}
