import type { ReactNode } from 'react';
import { chosenLocale } from '@/app/_shared/language';
import { requirePermission } from '@/app/console/access';
import { titled } from '@/app/console/title';
import { readStatement } from '@/lib/books/statement/statement';
import type { Locale } from '@/lib/domain/locale';
import { merchantName } from '@/lib/i18n/merchant-name';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { database } from '@/lib/store/database';
import { listMerchants, type NamedMerchant } from '@/lib/store/merchants';
import { logStaffAction } from '@/lib/support/staff-log';
import button from '@/lib/ui/button.module.css';
import { Field } from '@/lib/ui/field';
import field from '@/lib/ui/field.module.css';
import { Choice } from '../choice';
import { Heading } from '../heading';
import { type Query, word } from '../query';
import queue from '../queue.module.css';
import { type Asked, loggedFacts, readAsked, STATEMENTS, typedPeriod } from './asked';
import { problemText } from './problem-text';
import { Sheet } from './sheet';
import styles from './statement.module.css';

export const generateMetadata = titled(consoleTranslator, 'statement.title');

interface ChooserProps {
  query: Query;
  merchants: NamedMerchant[];
  asked: Asked | null;
  locale: Locale;
}

/** A plain GET form, so that a statement has an address. */
function Chooser({ query, merchants, asked, locale }: ChooserProps): ReactNode {
  const t = consoleTranslator(locale);
  const typed = typedPeriod(query);
  const isByDates = typed.from !== undefined || typed.to !== undefined;
  const { from = '', to = '' } = asked?.period ?? typed;
  const month = asked ? from.slice(0, -3) : typed.month;
  const merchant = word(query.merchant);
  const other = new URLSearchParams({ ...(merchant && { merchant }), ...(!isByDates && { from, to }) });
  const options = merchants.map((known) => [known.id, merchantName(known, locale)] as const);
  return (
    <form className={queue.controls}>
      <Choice name="merchant" label={t('field.merchant')} options={options} defaultValue={merchant} />
      {isByDates ? (
        <>
          <Field id="from" name="from" type="date" label={t('statement.from')} defaultValue={from} />
          <Field id="to" name="to" type="date" label={t('statement.to')} defaultValue={to} />
        </>
      ) : (
        <Field id="month" name="month" type="month" label={t('statement.month')} defaultValue={month} />
      )}
      <button className={button.secondary} type="submit">
        {t('statement.show')}
      </button>
      <a className={button.quiet} href={`${STATEMENTS}?${other}`}>
        {t(isByDates ? 'statement.byMonth' : 'statement.byDates')}
      </a>
    </form>
  );
}

export default async function StatementsPage({ searchParams }: { searchParams: Promise<Query> }): Promise<ReactNode> {
  const operator = await requirePermission('books', STATEMENTS);
  const [query, locale, merchants] = await Promise.all([searchParams, chosenLocale(), listMerchants(database())]);
  const t = consoleTranslator(locale);
  if (merchants.length === 0) return <Heading title={t('statement.title')} about={t('statement.noMerchant')} />;

  const now = new Date();
  const asked = readAsked(query, merchants, now);
  const isProblem = typeof asked === 'string';
  if (!isProblem) await logStaffAction(database(), operator, 'books.statement_viewed', loggedFacts(asked));
  return (
    <>
      <div className={`${styles.stack} ${styles.unprinted}`}>
        <Heading title={t('statement.title')} about={t('statement.about')} />
        <Chooser query={query} merchants={merchants} asked={isProblem ? null : asked} locale={locale} />
      </div>
      {isProblem ? (
        <p role="alert" className={field.error}>
          {problemText(asked, locale)}
        </p>
      ) : (
        <Sheet
          statement={await readStatement(database(), asked.merchant.id, asked.period, now)}
          name={merchantName(asked.merchant, locale)}
          locale={locale}
        />
      )}
    </>
  );
}
