'use client';

import type { ReactNode } from 'react';
import { useAction } from '@/app/_shared/use-action';
import type { Locale } from '@/lib/domain/locale';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import button from '@/lib/ui/button.module.css';
import { Field } from '@/lib/ui/field';
import { clearCredentials } from '../action-form';
import { type SignInState, submitSignIn } from './actions';
import styles from './sign-in.module.css';

export function SignInForm({ locale, next }: { locale: Locale; next: string }): ReactNode {
  const t = consoleTranslator(locale);
  const { state, isPending, form } = useAction<SignInState>(submitSignIn, {
    initial: null,
    unanswered: (previous) => ({ email: previous?.email ?? '', problem: 'noAnswer', minutes: 0 }),
    onAnswer: (_state, element) => clearCredentials(element),
  });
  return (
    <form {...form} className={styles.form}>
      {/* Removed while a try is out, so that a second refusal in the same words is announced too. */}
      {state && !isPending && (
        <p className={styles.problem} role="alert">
          {t(`signIn.${state.problem}`, { minutes: state.minutes })}
        </p>
      )}
      <input type="hidden" name="next" value={next} />
      <Field
        id="email"
        name="email"
        type="email"
        dir="ltr"
        label={t('signIn.email')}
        defaultValue={state?.email}
        autoComplete="username"
        required
      />
      <Field
        id="password"
        name="password"
        type="password"
        dir="ltr"
        label={t('signIn.password')}
        autoComplete="current-password"
        required
      />
      <button className={button.primary} type="submit" aria-disabled={isPending}>
        {t('signIn.submit')}
      </button>
    </form>
  );
}
