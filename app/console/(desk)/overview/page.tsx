import type { ReactNode } from 'react';
import { chosenLocale } from '@/app/_shared/language';
import { requirePermission } from '@/app/console/access';
import { titled } from '@/app/console/title';
import type { Locale } from '@/lib/domain/locale';
import { findingTranslator } from '@/lib/i18n/messages/finding';
import { database } from '@/lib/store/database';
import { listMerchants, type NamedMerchant } from '@/lib/store/merchants';
import { ageText } from '@/lib/support/age';
import { PERIOD_DAYS, readBalances, readOverview } from '@/lib/support/overview';
import { can } from '@/lib/support/permissions';
import button from '@/lib/ui/button.module.css';
import { Choice } from '../choice';
import { Heading } from '../heading';
import { MerchantChoice } from '../merchant-choice';
import { filled, type Query } from '../query';
import queue from '../queue.module.css';
import { Balances } from './balances';
import { PaymentsByDay, VolumeByDay } from './by-day';
import { BeingVerified, Duplicates, TimeToResolution } from './certainty';
import { Figures } from './figures';
import { FORMATS } from './numbers';
import styles from './overview.module.css';
import { Providers } from './providers';
import type { View } from './view';

const PATH = '/console/overview';
const DEFAULT_DAYS = 30;

interface Asked {
  query: Partial<Record<'merchant' | 'days' | 'currency', string>>;
  days: number;
  merchants: NamedMerchant[];
  showsBalances: boolean;
  locale: Locale;
}

export const generateMetadata = titled(findingTranslator, 'overview.title');

async function Panels({ query, days, merchants, showsBalances, locale }: Asked): Promise<ReactNode> {
  const now = new Date();
  const [overview, balances] = await Promise.all([
    readOverview(database(), merchants, days, now),
    showsBalances && readBalances(database(), merchants),
  ]);
  const view: View = { overview, now, locale, t: findingTranslator(locale), format: FORMATS[locale] };
  const { stale, volumes } = overview;
  const shown = volumes.find(({ currency }) => currency === query.currency) ?? volumes[0];
  const verifying = new URLSearchParams({ ...filled(query, ['merchant']), status: 'verifying' });
  return (
    <>
      {stale && (
        <p className={styles.warning}>
          {stale.since
            ? view.t('overview.stale', { age: ageText(stale.since, now, locale) })
            : view.t('overview.counting')}
        </p>
      )}
      <Figures {...view} shown={shown} />
      <div className={styles.pairs}>
        <VolumeByDay
          {...view}
          shown={shown}
          addressOf={(currency) => `${PATH}?${new URLSearchParams({ ...query, currency })}`}
        />
        <PaymentsByDay {...view} />
        <BeingVerified {...view} listAddress={`/console?${verifying}`} />
        <TimeToResolution {...view} />
        <Providers {...view} merchants={merchants} />
        <Duplicates {...view} />
      </div>
      {balances && <Balances {...view} balances={balances} />}
    </>
  );
}

export default async function OverviewPage({ searchParams }: { searchParams: Promise<Query> }): Promise<ReactNode> {
  const operator = await requirePermission('payments.read', PATH);
  const query = filled(await searchParams, ['merchant', 'days', 'currency']);
  const locale = await chosenLocale();
  const t = findingTranslator(locale);
  const all = await listMerchants(database());
  const merchants = all.filter(({ id }) => id === (query.merchant ?? id));
  const days = PERIOD_DAYS.find((count) => String(count) === query.days) ?? DEFAULT_DAYS;
  const periods = PERIOD_DAYS.map((count) => [String(count), t('overview.lastDays', { count })] as const);
  return (
    <>
      <div className={styles.top}>
        <Heading title={t('overview.title')} about={t('overview.about')} />
        <form className={queue.controls}>
          <MerchantChoice merchants={all} chosen={query.merchant} locale={locale} />
          <Choice name="days" label={t('overview.period')} options={periods} defaultValue={days} />
          <button className={button.secondary} type="submit">
            {t('overview.show')}
          </button>
        </form>
      </div>
      {query.merchant && merchants.length === 0 ? (
        <p role="alert" className={styles.warning}>
          {t('overview.noMerchant')}
        </p>
      ) : (
        <Panels {...{ query, days, merchants, locale }} showsBalances={can(operator, 'books')} />
      )}
    </>
  );
}
