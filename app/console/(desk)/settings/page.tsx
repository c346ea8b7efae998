import Link from 'next/link';
import type { ReactNode } from 'react';
import { chosenLocale } from '@/app/_shared/language';
import tones from '@/app/_shared/tones.module.css';
import { requirePermission } from '@/app/console/access';
import { titled } from '@/app/console/title';
import { merchantName } from '@/lib/i18n/merchant-name';
import { settingsTranslator } from '@/lib/i18n/messages/settings';
import { database } from '@/lib/store/database';
import { listMerchantsWithProvider } from '@/lib/support/merchant-settings';
import { Nothing, Panel } from '../panel';
import { Badge } from '../status-badge';
import { submitNewMerchant } from './actions';
import { Feedback } from './forms/feedback';
import { FormDialog } from './forms/form';
import { MerchantFields } from './merchant-fields';
import { Intro, providerTitle, Row } from './parts';
import styles from './settings.module.css';

export const generateMetadata = titled(settingsTranslator, 'nav.merchants');

export default async function MerchantsPage(): Promise<ReactNode> {
  await requirePermission('settings', '/console/settings');
  const locale = await chosenLocale();
  const t = settingsTranslator(locale);
  const merchants = await listMerchantsWithProvider(database());
  const add = t('merchants.add');
  return (
    <Feedback locale={locale}>
      <Intro title={t('nav.merchants')} about={t('merchants.about')}>
        <FormDialog look="primary" label={add} title={add} submit={add} action={submitNewMerchant}>
          <MerchantFields t={t} />
        </FormDialog>
      </Intro>
      <Panel title={t('merchants.all')}>
        {merchants.length === 0 && <Nothing>{t('merchants.none')}</Nothing>}
        <ul className={styles.rows}>
          {merchants.map(({ id, timeZone, account, ...names }) => (
            <Row
              key={id}
              title={
                <Link className={styles.name} href={`/console/settings/merchants/${id}`} prefetch={false}>
                  <bdi>{merchantName(names, locale)}</bdi>
                </Link>
              }
              facts={[timeZone]}
            >
              <Badge tone={account ? tones.neutral : tones.warning}>
                {account ? providerTitle(account.provider) : t('merchants.noProvider')}
              </Badge>
            </Row>
          ))}
        </ul>
      </Panel>
    </Feedback>
  );
}
