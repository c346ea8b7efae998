import type { ReactNode } from 'react';
import { Panel } from '@/app/console/(desk)/panel';
import { submitDetails } from '@/app/console/(desk)/settings/actions';
import { Form } from '@/app/console/(desk)/settings/forms/form';
import { MerchantFields } from '@/app/console/(desk)/settings/merchant-fields';
import styles from '@/app/console/(desk)/settings/settings.module.css';
import { titled } from '@/app/console/title';
import { merchantName } from '@/lib/i18n/merchant-name';
import { settingsTranslator } from '@/lib/i18n/messages/settings';
import { BrandingForm } from './branding-form';
import { MerchantFrame, type MerchantParams, openMerchant } from './frame';

export const generateMetadata = titled(settingsTranslator, 'nav.details');

export default async function MerchantPage({ params }: MerchantParams): Promise<ReactNode> {
  const view = await openMerchant((await params).id);
  const { id, merchant, locale, t } = view;
  const { brandColor, logoUrl } = merchant;
  return (
    <MerchantFrame view={view}>
      <div className={styles.columns}>
        <Panel title={t('merchant.title')}>
          <div className={styles.body}>
            <Form action={submitDetails} about={{ merchant: id }} submit={t('merchant.save')}>
              <MerchantFields merchant={merchant} t={t} />
            </Form>
          </div>
        </Panel>
        <Panel title={t('branding.title')}>
          <div className={styles.body}>
            {/* The key lets go of the chosen file once it is saved. */}
            <BrandingForm
              key={logoUrl}
              merchantId={id}
              name={merchantName(merchant, locale)}
              brandColor={brandColor}
              logoUrl={logoUrl}
            />
          </div>
        </Panel>
      </div>
    </MerchantFrame>
  );
}
