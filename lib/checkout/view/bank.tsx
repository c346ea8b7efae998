import { type ReactNode, useState } from 'react';
import type { Attempt } from '@/lib/checkout/intent';
import type { CustomerAction } from '@/lib/domain/outcome';
import { ACTION_SCRIPTS } from '@/lib/providers/card-forms';
import button from '@/lib/ui/button.module.css';
import { usePage } from './context';
import { Icon } from './icon';
import styles from './layout.module.css';
import { minutesUntil, useServerTime } from './use-server-time';

type Choice = 'continue' | 'abandon';

/** 3-D Secure. The bank's step is fetched at each press, so this screen works after any reload. */
export function Bank({ attempt }: { attempt: Attempt }): ReactNode {
  const { t, locale, session, state, provider, cardForm } = usePage();
  const now = useServerTime(session);
  const [busy, setBusy] = useState<Choice | null>(null);
  const [unanswered, setUnanswered] = useState(false);

  /** Says whether the step could be taken. */
  async function take(action: CustomerAction): Promise<boolean> {
    if (action.type === 'redirect') {
      location.assign(action.url);
      return true;
    }
    try {
      const script = await ACTION_SCRIPTS[provider.name]?.();
      if (!script) return false;
      await script.finishAction(action.secret, { config: provider.config, locale });
    } catch {
      return false;
    }
    return (await session.afterAction(attempt)).kind === 'answer';
  }

  async function choose(choice: Choice): Promise<void> {
    if (busy) return;
    setBusy(choice);
    setUnanswered(false);
    const reply = await (choice === 'continue' ? session.requestAction(attempt, locale) : session.abandon(attempt));
    const taken = reply.kind === 'answer' && reply.action !== null && (await take(reply.action));
    setBusy(null);
    // If the attempt has moved on, so has the page, and this is never seen.
    setUnanswered(!taken);
  }

  const choice = (name: Choice, className?: string): ReactNode => (
    <button
      type="button"
      className={className}
      disabled={!state.connection.current}
      aria-disabled={busy !== null}
      onClick={() => choose(name)}
    >
      {busy === name && <Icon name="spinner" />}
      {t(`bank.${name}`)}
    </button>
  );

  return (
    <div className={styles.stack}>
      {choice('continue', button.primary)}
      {cardForm && attempt.can_abandon && choice('abandon', button.secondary)}
      <p className={styles.warning} aria-live="polite">
        {unanswered ? t('bank.unreachable') : !state.connection.reachable && t('form.offline')}
      </p>
      {attempt.action_deadline && (
        <p className={styles.aside}>{t('bank.timeLeft', { minutes: minutesUntil(attempt.action_deadline, now) })}</p>
      )}
    </div>
  );
}
