import type { ReactNode } from 'react';
import type { Locale } from '@/lib/domain/locale';
import { accessTranslator } from '@/lib/i18n/messages/access';
import { MAX_PASSWORD_CHARS, MIN_PASSWORD_CHARS } from '@/lib/support/operators';
import { Field } from '@/lib/ui/field';

// The fields that signing in and the account page have in common.

export const PASSWORD_LIMITS = { min: String(MIN_PASSWORD_CHARS), max: String(MAX_PASSWORD_CHARS) };

export function PasswordField(props: { id: string; name: string; label: string; hint?: string }): ReactNode {
  const autoComplete = props.name === 'current' ? 'current-password' : 'new-password';
  return <Field {...props} type="password" dir="ltr" autoComplete={autoComplete} required />;
}

export function NewPasswordFields({ email, locale }: { email: string; locale: Locale }): ReactNode {
  const t = accessTranslator(locale);
  return (
    <>
      {/* Tells a password manager whose password this is. */}
      <input type="email" autoComplete="username" value={email} readOnly hidden />
      <PasswordField id="new" name="new" label={t('password.new')} hint={t('password.hint', PASSWORD_LIMITS)} />
      <PasswordField id="again" name="again" label={t('password.again')} />
    </>
  );
}

export function CodeField(props: { label: string; hint?: string; autoFocus?: boolean }): ReactNode {
  return <Field {...props} id="code" name="code" dir="ltr" inputMode="numeric" autoComplete="one-time-code" required />;
}
