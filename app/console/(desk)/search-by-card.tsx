import type { ComponentProps, ReactNode } from 'react';
import type { Locale } from '@/lib/domain/locale';
import { findingTranslator } from '@/lib/i18n/messages/finding';
import type { CardProblems, CardQuery } from '@/lib/support/search-by-card';
import button from '@/lib/ui/button.module.css';
import { Field } from '@/lib/ui/field';
import styles from './search.module.css';

interface Props {
  locale: Locale;
  form: ComponentProps<'form'>;
  isPending: boolean;
  typed?: CardQuery;
  problems?: CardProblems;
}

export function SearchByCard({ locale, form, isPending, typed, problems }: Props): ReactNode {
  const t = findingTranslator(locale);
  const field = (name: keyof CardQuery): ComponentProps<typeof Field> => {
    const problem = problems?.[name];
    const error = problem && t(`card.problem.${problem}`);
    return { id: `card-${name}`, name, label: t(`card.${name}`), defaultValue: typed?.[name], error };
  };
  return (
    <details className={styles.card} open={typed !== undefined}>
      <summary>{t('card.title')}</summary>
      <form {...form} autoComplete="off">
        <p className={styles.hint}>{t('card.hint')}</p>
        <Field {...field('last4')} inputMode="numeric" dir="ltr" />
        <Field {...field('amount')} inputMode="decimal" dir="ltr" />
        <Field {...field('date')} type="date" />
        <button className={button.secondary} type="submit" aria-disabled={isPending}>
          {t('card.submit')}
        </button>
      </form>
    </details>
  );
}
