import type { ReactNode } from 'react';
import { Nothing, Panel } from '@/app/console/(desk)/panel';
import { Check } from '@/app/console/(desk)/settings/forms/fields';
import { FormDialog } from '@/app/console/(desk)/settings/forms/form';
import { Intro, providerTitle } from '@/app/console/(desk)/settings/parts';
import { titled } from '@/app/console/title';
import { settingsTranslator } from '@/lib/i18n/messages/settings';
import { settings } from '@/lib/platform/settings';
import { PROVIDERS } from '@/lib/providers/registry';
import { database } from '@/lib/store/database';
import { CURRENT_ACCOUNT_FIRST } from '@/lib/store/merchants';
import { MerchantFrame, type MerchantParams, openMerchant } from '../frame';
import { Account } from './account';
import { submitConnection } from './actions';
import { Credentials } from './credentials';

export const generateMetadata = titled(settingsTranslator, 'nav.providers');

export default async function ProvidersPage({ params }: MerchantParams): Promise<ReactNode> {
  const view = await openMerchant((await params).id, '/providers');
  const { id, t } = view;
  const { mode } = settings();
  const offered = Object.entries(PROVIDERS).filter(([, provider]) => mode !== 'live' || !provider.newCredentials);
  const accounts = await database().prisma.providerAccount.findMany({
    where: { merchantId: id },
    omit: { credentials: true, webhookSecrets: true },
    orderBy: CURRENT_ACCOUNT_FIRST,
  });
  return (
    <MerchantFrame view={view}>
      <Intro about={t('providers.about')}>
        {offered.map(([name, provider]) => {
          const label = t('providers.connect', { provider: providerTitle(name) });
          return (
            <FormDialog
              key={name}
              look="secondary"
              label={label}
              title={label}
              submit={t('providers.check')}
              action={submitConnection}
              about={{ merchant: id, provider: name }}
            >
              <p>{provider.newCredentials ? t('providers.madeUp') : t('providers.connectAbout', { mode })}</p>
              <Credentials provider={provider} t={t} />
              <Check name="shared" label={t('providers.shared')} hint={t('providers.sharedHint')} />
              <p>{t('providers.useAbout')}</p>
            </FormDialog>
          );
        })}
      </Intro>
      {accounts.length === 0 && (
        <Panel title={t('merchants.noProvider')}>
          <Nothing>{t('providers.none')}</Nothing>
        </Panel>
      )}
      {accounts.map((account, index) => (
        <Account key={account.id} account={account} isCurrent={index === 0} view={view} />
      ))}
    </MerchantFrame>
  );
}
