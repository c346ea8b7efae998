'use client';

import { type ReactNode, useActionState } from 'react';
import tones from '@/app/_shared/tones.module.css';
import type { Locale } from '@/lib/domain/locale';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { findingTranslator } from '@/lib/i18n/messages/finding';
import button from '@/lib/ui/button.module.css';
import { Field } from '@/lib/ui/field';
import { Panel } from './panel';
import { PaymentList } from './payment-list';
import styles from './search.module.css';
import { submitSearch } from './search-action';
import { SearchByCard } from './search-by-card';

interface Props {
  locale: Locale;
  /** False for someone who is working through the list, and would be pulled away from it. */
  takesFocus: boolean;
  /** Under the box until there is a search. After one they could be taken for its matches. */
  children: ReactNode;
}

export function Search({ locale, takesFocus, children }: Props): ReactNode {
  const t = findingTranslator(locale);
  const [state, action, isPending] = useActionState(submitSearch, null);
  return (
    <>
      <search className={styles.search}>
        <h1>{consoleTranslator(locale)('search.title')}</h1>
        <form className={styles.form} action={action}>
          <Field
            id="query"
            name="query"
            type="search"
            // Typed right to left, a reference's groups would swap places on the screen.
            dir="ltr"
            label={t('search.label')}
            aria-describedby="hint"
            defaultValue={state?.query}
            autoComplete="off"
            autoCapitalize="off"
            spellCheck={false}
            autoFocus={takesFocus}
          />
          <button className={button.primary} type="submit" aria-disabled={isPending}>
            {t('search.submit')}
          </button>
        </form>
        <p id="hint" className={styles.hint}>
          {t('search.hint')}
        </p>
        <SearchByCard locale={locale} action={action} isPending={isPending} {...state?.card} />
        <div role="status">
          {state && !isPending && (
            <p className={`${styles.result} ${state.isFound ? tones.pending : tones.warning}`}>{state.sentence}</p>
          )}
        </div>
      </search>
      {state?.list && (
        <Panel title={state.list.title}>
          <PaymentList payments={state.list.payments} locale={locale} />
        </Panel>
      )}
      {state ? (
        // Not a Link, which would keep this search on the screen.
        <a className={button.quiet} href="/console">
          {t('search.back')}
        </a>
      ) : (
        children
      )}
    </>
  );
}
