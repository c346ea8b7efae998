'use client';

import type { ReactNode } from 'react';
import tones from '@/app/_shared/tones.module.css';
import { useAction } from '@/app/_shared/use-action';
import type { Locale } from '@/lib/domain/locale';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { findingTranslator } from '@/lib/i18n/messages/finding';
import button from '@/lib/ui/button.module.css';
import { Field } from '@/lib/ui/field';
import { Panel } from './panel';
import { PaymentList } from './payment-list';
import styles from './search.module.css';
import { type SearchState, submitSearch } from './search-action';
import { SearchByCard } from './search-by-card';

interface Props {
  locale: Locale;
  /** False for someone who is working through the list, and would be pulled away from it. */
  takesFocus: boolean;
  /** Under the box until there is a search. After one they could be taken for its matches. */
  children: ReactNode;
}

/** The server sends back what was typed, but for a card number, which must not stay on the screen either. */
function clearWithheld(state: SearchState, form: HTMLFormElement): void {
  const kept: Record<string, string | undefined> = { query: state?.query, ...state?.card?.typed };
  for (const input of form.querySelectorAll('input')) {
    if (kept[input.name] === '') input.value = '';
  }
}

export function Search({ locale, takesFocus, children }: Props): ReactNode {
  const t = findingTranslator(locale);
  const { state, isPending, form } = useAction<SearchState>(submitSearch, {
    initial: null,
    // The last search's matches and errors go, as they could be taken for this one's.
    unanswered: (previous) => ({
      sentence: t('search.noAnswer'),
      isFound: false,
      query: previous?.query,
      card: previous?.card && { typed: previous.card.typed },
    }),
    onAnswer: clearWithheld,
  });
  return (
    <>
      <search className={styles.search}>
        <h1>{consoleTranslator(locale)('search.title')}</h1>
        <form {...form} className={styles.form}>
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
        <SearchByCard locale={locale} form={form} isPending={isPending} {...state?.card} />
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
