import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { chosenLocale } from '@/app/_shared/language';
import { word } from '@/app/console/(desk)/query';
import { Feedback } from '@/app/console/(desk)/settings/forms/feedback';
import { Code } from '@/app/console/(desk)/settings/parts';
import styles from '@/app/console/(desk)/settings/settings.module.css';
import { Tabs } from '@/app/console/(desk)/settings/tabs';
import { requirePermission } from '@/app/console/access';
import type { Locale } from '@/lib/domain/locale';
import { formatTime, isolate } from '@/lib/i18n/format';
import { merchantName } from '@/lib/i18n/merchant-name';
import { type SettingsTranslator, settingsTranslator } from '@/lib/i18n/messages/settings';
import { database } from '@/lib/store/database';
import { type MerchantProfile, readMerchantProfile } from '@/lib/store/merchants';

export interface MerchantParams {
  params: Promise<{ id: string }>;
}

export interface MerchantView {
  id: string;
  path: string;
  merchant: MerchantProfile;
  locale: Locale;
  t: SettingsTranslator;
  /** In the merchant's time zone. */
  when(time: Date | string): string;
}

/** Each of a merchant's pages begins with this, and so with the guard. `rest` is the remainder of its path. */
export async function openMerchant(id: string, rest = ''): Promise<MerchantView> {
  const path = `/console/settings/merchants/${id}`;
  await requirePermission('settings', path + rest);
  if (!word(id) || (await database().prisma.merchant.count({ where: { id } })) === 0) notFound();
  const merchant = await readMerchantProfile(database(), id);
  const locale = await chosenLocale();
  const when = (time: Date | string): string => isolate(formatTime(time, 'dateTime', locale, merchant.timeZone));
  return { id, path, merchant, locale, t: settingsTranslator(locale), when };
}

export function MerchantFrame({ view, children }: { view: MerchantView; children: ReactNode }): ReactNode {
  const { id, path, merchant, locale, t } = view;
  const tabs = [
    { href: path, label: t('nav.details') },
    { href: `${path}/providers`, label: t('nav.providers') },
    { href: `${path}/keys`, label: t('nav.keys') },
    { href: `${path}/webhooks`, label: t('nav.webhooks') },
  ];
  return (
    <Feedback locale={locale}>
      <div>
        <h1>
          <bdi>{merchantName(merchant, locale)}</bdi>
        </h1>
        <p className={styles.muted}>
          <Code>{id}</Code>
        </p>
      </div>
      <Tabs label={t('nav.merchant')} look="underlined" tabs={tabs} />
      {children}
    </Feedback>
  );
}
