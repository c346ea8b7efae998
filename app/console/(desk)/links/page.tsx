import Link from 'next/link';
import type { ReactNode } from 'react';
import { chosenLocale } from '@/app/_shared/language';
import { requirePermission } from '@/app/console/access';
import { titled } from '@/app/console/title';
import { LINK_LIFETIMES } from '@/lib/contract/payment-link';
import type { Locale } from '@/lib/domain/locale';
import { CURRENCIES } from '@/lib/domain/money';
import { formatTime, isolate } from '@/lib/i18n/format';
import { merchantName } from '@/lib/i18n/merchant-name';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { settingsTranslator } from '@/lib/i18n/messages/settings';
import { PROVIDERS } from '@/lib/providers/registry';
import { database } from '@/lib/store/database';
import { listMerchantsWithProvider } from '@/lib/support/merchant-settings';
import { type ListedLink, listLinks } from '@/lib/support/payment-links';
import { Money } from '@/lib/ui/money';
import { Pages } from '../pages';
import { Nothing, Panel } from '../panel';
import { type Query, word } from '../query';
import { Feedback } from '../settings/forms/feedback';
import { Intro, Row } from '../settings/parts';
import styles from '../settings/settings.module.css';
import { StatusBadge } from '../status-badge';
import { LinkForm } from './link-form';

const PATH = '/console/links';
const FIRST_CURRENCY = 'SAR';

export const generateMetadata = titled(settingsTranslator, 'links.title');

function LinkRow({ link, locale }: { link: ListedLink; locale: Locale }): ReactNode {
  const { id, description, amount, currency, status, merchant, createdAt } = link;
  const title = (
    <Link className={styles.name} href={`${PATH}/${id}`} prefetch={false}>
      <bdi>{description ?? id}</bdi>
    </Link>
  );
  const facts = [merchantName(merchant, locale), formatTime(createdAt, 'dateTime', locale, merchant.timeZone)];
  return (
    <Row title={title} facts={facts.map(isolate)}>
      <Money amount={amount} currency={currency} locale={locale} />
      <StatusBadge status={status}>{consoleTranslator(locale)(`status.${status}`)}</StatusBadge>
    </Row>
  );
}

export default async function LinksPage({ searchParams }: { searchParams: Promise<Query> }): Promise<ReactNode> {
  await requirePermission('payments.link', PATH);
  const locale = await chosenLocale();
  const t = settingsTranslator(locale);
  const after = word((await searchParams).after);
  const { items, nextCursor } = await listLinks(database(), after);
  const merchants = (await listMerchantsWithProvider(database())).flatMap(({ id, account, ...names }) => {
    const amounts = account && PROVIDERS[account.provider]?.traits.amounts;
    return amounts
      ? { id, name: merchantName(names, locale), currencies: CURRENCIES.filter((code) => amounts[code]) }
      : [];
  });
  const usual = { merchantId: items[0]?.merchantId, currency: items[0]?.currency ?? FIRST_CURRENCY };
  return (
    <Feedback locale={locale}>
      <Intro title={t('links.title')} about={t('links.about')} />
      <div className={styles.columns}>
        <Panel title={t('links.new')}>
          {merchants.length === 0 ? (
            <Nothing>{t('links.noMerchant')}</Nothing>
          ) : (
            <div className={styles.body}>
              <LinkForm merchants={merchants} lifetimes={LINK_LIFETIMES} usual={usual} />
            </div>
          )}
        </Panel>
        <Panel title={t('links.recent')}>
          {items.length === 0 && <Nothing>{t('links.none')}</Nothing>}
          <ul className={styles.rows}>
            {items.map((link) => (
              <LinkRow key={link.id} link={link} locale={locale} />
            ))}
          </ul>
          <Pages path={PATH} query={{ after }} nextCursor={nextCursor} locale={locale} />
        </Panel>
      </div>
    </Feedback>
  );
}
