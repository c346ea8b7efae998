'use client';

import type { ReactNode } from 'react';
import { useAction } from '@/app/_shared/use-action';
import type { Locale } from '@/lib/domain/locale';
import { accessTranslator } from '@/lib/i18n/messages/access';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { CopyButton } from './(desk)/copy-button';
import styles from './action-form.module.css';

export type ActionResult = {
  message: string;
  isProblem: boolean;
  /** A temporary password or backup codes, which are shown this once. */
  secrets?: string[];
} | null;

const CREDENTIALS = '[type=password], [autocomplete=one-time-code]';

export function Notice({ isProblem, children }: { isProblem?: boolean; children: ReactNode }): ReactNode {
  return (
    <div role="status" className={styles.notice} data-problem={isProblem || undefined}>
      {children}
    </div>
  );
}

function Secrets({ secrets, locale }: { secrets: string[]; locale: Locale }): ReactNode {
  const what = accessTranslator(locale)(secrets.length === 1 ? 'secret.password' : 'secret.codes');
  return (
    <div className={styles.secrets}>
      <ul dir="ltr" aria-label={what}>
        {secrets.map((secret) => (
          <li key={secret}>{secret}</li>
        ))}
      </ul>
      <CopyButton value={secrets.join('\n')} what={what} locale={locale} />
    </div>
  );
}

export function clearCredentials(form: HTMLFormElement): void {
  for (const input of form.querySelectorAll<HTMLInputElement>(CREDENTIALS)) input.value = '';
}

/** What was refused stays to be corrected, but for a password or a code, which is typed afresh. */
function clear(result: ActionResult, form: HTMLFormElement): void {
  if (!result?.isProblem) form.reset();
  clearCredentials(form);
}

interface Props {
  action(previous: ActionResult, form: FormData): Promise<ActionResult>;
  locale: Locale;
  className?: string;
  children: ReactNode;
  /** Takes the place of `children` once the action has given its secrets. */
  afterwards?: ReactNode;
}

/** A form that says below its fields what its action did. */
export function ActionForm({ action, locale, className = '', children, afterwards }: Props): ReactNode {
  const { state, isPending, form } = useAction<ActionResult>(action, {
    initial: null,
    unanswered: () => ({ message: consoleTranslator(locale)('noAnswer'), isProblem: true }),
    onAnswer: clear,
  });
  const shown = isPending ? null : state;
  const isOver = afterwards && state?.secrets;
  return (
    <form {...form} className={`${styles.form} ${className}`}>
      {!isOver && children}
      <Notice isProblem={shown?.isProblem}>
        {shown?.message}
        {shown?.secrets && <Secrets secrets={shown.secrets} locale={locale} />}
      </Notice>
      {isOver && afterwards}
    </form>
  );
}
