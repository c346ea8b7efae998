import { type ReactNode, type Ref, useEffect, useMemo, useState } from 'react';
import type { CardFormState, FieldErrors } from '@/lib/providers/card-form';
import { CARD_FORMS } from '@/lib/providers/card-forms';
import button from '@/lib/ui/button.module.css';
import { Money } from '@/lib/ui/money';
import { type PageDetails, usePage } from './context';
import { EmailField } from './email-field';
import { Icon } from './icon';
import layout from './layout.module.css';
import styles from './pay-form.module.css';
import { Time } from './time';
import { EMAIL_ID, type Pay, usePay } from './use-pay';
import { minutesUntil, useServerTime } from './use-server-time';

const EXPIRY_WARNING_MINUTES = 5;

interface PayFormProps extends NonNullable<PageDetails['cardForm']> {
  shown: boolean;
  ready: boolean;
  onErrors(hasErrors: boolean): void;
}

function ErrorSummary({ errors, ref }: { errors: FieldErrors; ref: Ref<HTMLDivElement> }): ReactNode {
  const { t } = usePage();
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for inputs, and this holds links.
    <div className={styles.errors} role="group" aria-labelledby="problem" tabIndex={-1} ref={ref}>
      <h2 id="problem">{t('form.problem')}</h2>
      <ul>
        {Object.entries(errors).map(([id, message]) => (
          <li key={id}>
            <a
              href={`#${id}`}
              onClick={(event) => {
                // Following the link would add an entry to the history, and make Back do nothing.
                event.preventDefault();
                document.getElementById(id)?.focus();
              }}
            >
              {message}
            </a>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Submit({ ready, tokenizing }: { ready: boolean; tokenizing: Pay['tokenizing'] }): ReactNode {
  const { t, locale, session, state } = usePage();
  const { amount, currency, expires_at } = state.checkout;
  const minutes = minutesUntil(expires_at, useServerTime(session));
  const running = tokenizing === 'running';
  const offline = !state.connection.reachable && t('form.offline');
  return (
    <div className={styles.submit}>
      {/* While it is disabled, as it is before scripts run, Enter in a box submits nothing either. */}
      <button type="submit" className={button.primary} disabled={!ready} aria-disabled={running}>
        {running && <Icon name="spinner" />}
        {running
          ? t('form.checkingCard')
          : t.rich('form.pay', { amount: () => <Money amount={amount} currency={currency} locale={locale} /> })}
      </button>
      <p className={layout.warning} aria-live="polite">
        {tokenizing === 'unreachable' ? t('form.unreachable') : offline}
      </p>
      <p className={layout.warning} aria-live="polite">
        {minutes <= EXPIRY_WARNING_MINUTES && t('form.expiresSoon', { minutes })}
      </p>
      <p className={layout.aside}>
        <Icon name="shield" /> {t('form.assurance')}
      </p>
      <p className={layout.aside}>{t.rich('form.payBy', { time: () => <Time value={expires_at} /> })}</p>
    </div>
  );
}

export function PayForm({ capture, asksForEmail, shown, ready, onErrors }: PayFormProps): ReactNode {
  const { t, locale, merchantName, provider, state } = usePage();
  const { amount, currency } = state.checkout;
  const purchase = useMemo(
    () => ({ amount, currency, capture, merchantName }),
    [amount, currency, capture, merchantName],
  );
  const [formState, setFormState] = useState<CardFormState>('loading');
  const pay = usePay(ready);
  const hasErrors = Object.keys(pay.errors).length > 0;
  useEffect(() => onErrors(hasErrors), [hasErrors, onErrors]);
  const CardForm = CARD_FORMS[provider.name];
  if (!CardForm) throw new Error(`The provider ${provider.name} has no card form`);
  return (
    <form
      className={styles.form}
      hidden={!shown}
      noValidate
      onInput={hasErrors ? pay.recheck : undefined}
      onSubmit={(event) => {
        event.preventDefault();
        if (formState === 'ready') void pay.submit();
      }}
    >
      {hasErrors && <ErrorSummary errors={pay.errors} ref={pay.summary} />}
      {formState === 'unavailable' && (
        <p className={layout.warning} role="alert">
          {t('form.unavailable')}
        </p>
      )}
      <CardForm
        config={provider.config}
        locale={locale}
        t={t}
        errors={pay.errors}
        purchase={purchase}
        onState={setFormState}
        wallet={pay.wallet}
        ref={pay.card}
      />
      {asksForEmail && (
        <EmailField
          id={EMAIL_ID}
          label={t('form.email')}
          hint={t('form.emailHint')}
          error={pay.errors[EMAIL_ID]}
          ref={pay.email}
        />
      )}
      {shown && <Submit ready={ready && formState === 'ready'} tokenizing={pay.tokenizing} />}
    </form>
  );
}
