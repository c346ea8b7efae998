import type { ReactNode } from 'react';
import type { Locale } from '@/lib/domain/locale';
import { CURRENCIES } from '@/lib/domain/money';
import { PAYMENT_STATUSES } from '@/lib/domain/status';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { findingTranslator } from '@/lib/i18n/messages/finding';
import type { NamedMerchant } from '@/lib/store/merchants';
import { HAVINGS, type TypedFilter } from '@/lib/support/list-filter';
import button from '@/lib/ui/button.module.css';
import { Field } from '@/lib/ui/field';
import styles from './browse.module.css';
import { Choice } from './choice';
import { MerchantChoice } from './merchant-choice';

interface Props {
  typed: TypedFilter;
  merchants: NamedMerchant[];
  locale: Locale;
}

/** A plain GET form, so that a filtered list has an address. No filter says anything of a customer. */
export function BrowseFilters({ typed, merchants, locale }: Props): ReactNode {
  const t = findingTranslator(locale);
  const common = consoleTranslator(locale);
  const choice = (name: keyof TypedFilter, label: string, options: [string, string][]): ReactNode => (
    <Choice name={name} label={label} options={[['', t('list.any')], ...options]} defaultValue={typed[name]} />
  );
  return (
    <form className={styles.filters} aria-label={t('list.filters')}>
      <MerchantChoice merchants={merchants} chosen={typed.merchant} locale={locale} />
      {choice(
        'status',
        common('field.status'),
        PAYMENT_STATUSES.map((status) => [status, common(`status.${status}`)]),
      )}
      {choice(
        'currency',
        t('list.currency'),
        CURRENCIES.map((currency) => [currency, currency]),
      )}
      {choice(
        'has',
        t('list.has'),
        HAVINGS.map((having) => [having, t(`list.having.${having}`)]),
      )}
      <Field id="from" name="from" type="date" label={t('list.from')} defaultValue={typed.from} />
      <Field id="to" name="to" type="date" label={t('list.to')} defaultValue={typed.to} />
      <button className={button.secondary} type="submit">
        {t('list.apply')}
      </button>
    </form>
  );
}
