import type { ReactNode } from 'react';
import { MAY_HAVE_LEFT_MS } from '@/lib/domain/limits';
import { isUnresolved } from '@/lib/domain/status';
import button from '@/lib/ui/button.module.css';
import { usePage } from './context';
import { EmailResult } from './email-result';
import styles from './layout.module.css';
import { useServerTime } from './use-server-time';

/** While nobody knows the outcome. Nothing here can make a new request for money. */
export function Waiting({ status, since }: { status: 'processing' | 'verifying'; since: number }): ReactNode {
  const { t, session, state, checkNow } = usePage();
  const now = useServerTime(session);
  const attempt = state.checkout.attempts.find((recorded) => isUnresolved(recorded.status));
  // The server mails the failure of an attempt that it has had for this long, so only then can mail be promised.
  const isMailed = attempt !== undefined && now - Date.parse(attempt.created_at) >= MAY_HAVE_LEFT_MS;
  const isLong = isMailed || now - since >= MAY_HAVE_LEFT_MS;
  const seconds = Math.max(0, Math.floor((now - state.heardAt) / 1000));
  const lastChecked =
    seconds < 60
      ? t('waiting.checkedSeconds', { seconds })
      : t('waiting.checkedMinutes', { minutes: Math.floor(seconds / 60) });
  return (
    <>
      <p className={styles.warning} aria-live="polite">
        {!state.connection.reachable && t('waiting.offline')}
      </p>
      <p className={styles.note} aria-live="polite">
        {isLong && t('waiting.safeToLeave')}
      </p>
      {isMailed && <EmailResult />}
      {(status === 'verifying' || isLong) && (
        <>
          <button type="button" className={button.secondary} onClick={checkNow}>
            {t('waiting.checkNow')}
          </button>
          <p className={styles.aside}>
            {t('waiting.automatic')}
            <br />
            {lastChecked}
          </p>
        </>
      )}
    </>
  );
}
