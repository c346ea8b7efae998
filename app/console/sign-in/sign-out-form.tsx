'use client';

import type { ReactNode } from 'react';
import { useAction } from '@/app/_shared/use-action';
import type { Locale } from '@/lib/domain/locale';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import button from '@/lib/ui/button.module.css';
import { submitSignOut } from './actions';
import styles from './sign-in.module.css';

interface Props {
  locale: Locale;
  className?: string;
  /** Goes before the button. */
  children?: ReactNode;
}

export function SignOutForm({ locale, className, children }: Props): ReactNode {
  const t = consoleTranslator(locale);
  const { state, isPending, form } = useAction<'noAnswer' | null>(submitSignOut, {
    initial: null,
    unanswered: () => 'noAnswer',
  });
  return (
    <form {...form} className={className}>
      {/* Above the button, which may be the last thing in sight. */}
      {state && !isPending && (
        <div className={styles.problem} role="alert">
          {t(state)}
        </div>
      )}
      {children}
      <button className={button.quiet} type="submit">
        {t('shell.signOut')}
      </button>
    </form>
  );
}
