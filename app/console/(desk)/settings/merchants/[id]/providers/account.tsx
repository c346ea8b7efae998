import type { ReactNode } from 'react';
import tones from '@/app/_shared/tones.module.css';
import { Panel } from '@/app/console/(desk)/panel';
import { Copyable } from '@/app/console/(desk)/settings/forms/copyable';
import { Check, SecretInput } from '@/app/console/(desk)/settings/forms/fields';
import { FormDialog } from '@/app/console/(desk)/settings/forms/form';
import { Code, providerTitle } from '@/app/console/(desk)/settings/parts';
import styles from '@/app/console/(desk)/settings/settings.module.css';
import { Badge } from '@/app/console/(desk)/status-badge';
import { webhookAddress } from '@/lib/payments/connect-account';
import { engine } from '@/lib/payments/engine';
import { PROVIDERS } from '@/lib/providers/registry';
import type { ProviderAccount } from '@/lib/store/generated/client';
import type { MerchantView } from '../frame';
import {
  submitCurrentAccount,
  submitNewKeys,
  submitRetiredSecret,
  submitSharing,
  submitWebhookSecret,
} from './actions';
import { Credentials } from './credentials';

interface Props {
  account: Omit<ProviderAccount, 'credentials' | 'webhookSecrets'>;
  view: MerchantView;
}

async function Webhooks({ account, view: { t, locale } }: Props): Promise<ReactNode> {
  const { accounts, publicUrl } = engine();
  const { length: count } = await accounts.webhookSecrets(account.id);
  const about = { account: account.id };
  const set = t(count === 0 ? 'providers.setSecret' : 'providers.rotateSecret');
  const retire = t('providers.retire');
  return (
    <div className={styles.body}>
      <div className={styles.line}>
        <h3>{t('providers.address')}</h3>
        <Badge tone={count === 1 ? tones.success : tones.warning}>{t('providers.secrets', { count })}</Badge>
      </div>
      <Copyable value={webhookAddress(publicUrl, account)} what={t('providers.address')} locale={locale} />
      <p className={styles.muted}>{t('providers.secretAdvice', { count })}</p>
      <div className={styles.actions}>
        {count < 2 ? (
          <FormDialog label={set} title={set} submit={t('form.save')} action={submitWebhookSecret} about={about}>
            <SecretInput name="secret" label={t('providers.secret')} hint={t('providers.secretHint', { count })} />
          </FormDialog>
        ) : (
          <FormDialog
            label={retire}
            title={retire}
            submit={retire}
            action={submitRetiredSecret}
            about={about}
            isDangerous
          >
            <p>{t('providers.retireAbout')}</p>
          </FormDialog>
        )}
      </div>
    </div>
  );
}

export function Account({ account, isCurrent, view }: Props & { isCurrent: boolean }): ReactNode {
  const { t, when } = view;
  const provider = PROVIDERS[account.provider];
  const about = { account: account.id };
  const [replace, use, sharing] = [t('providers.replace'), t('providers.use'), t('providers.sharing')];
  return (
    <Panel
      title={`${providerTitle(account.provider)} · ${account.account}`}
      note={t('providers.since', { time: when(account.createdAt) })}
    >
      <div className={styles.body}>
        <div className={styles.line}>
          <Badge tone={isCurrent ? tones.success : tones.neutral}>
            {t(isCurrent ? 'providers.current' : 'providers.earlier')}
          </Badge>
          {account.shared && <Badge tone={tones.pending}>{t('providers.isShared')}</Badge>}
          <Code>{account.id}</Code>
        </div>
        <div className={styles.actions}>
          {!isCurrent && (
            <FormDialog label={use} title={use} submit={use} action={submitCurrentAccount} about={about}>
              <p>{t('providers.useAbout')}</p>
            </FormDialog>
          )}
          {provider && (
            <FormDialog
              label={replace}
              title={replace}
              submit={t('providers.check')}
              action={submitNewKeys}
              about={about}
            >
              <p>{t('providers.replaceAbout')}</p>
              <Credentials provider={provider} t={t} />
            </FormDialog>
          )}
          <FormDialog label={sharing} title={sharing} submit={t('form.save')} action={submitSharing} about={about}>
            <Check
              name="shared"
              label={t('providers.shared')}
              hint={t('providers.sharedHint')}
              defaultChecked={account.shared}
            />
          </FormDialog>
        </div>
      </div>
      <Webhooks account={account} view={view} />
    </Panel>
  );
}
