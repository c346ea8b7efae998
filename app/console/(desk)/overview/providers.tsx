import type { ReactNode } from 'react';
import tones from '@/app/_shared/tones.module.css';
import { formatTime } from '@/lib/i18n/format';
import { merchantName } from '@/lib/i18n/merchant-name';
import type { NamedMerchant } from '@/lib/store/merchants';
import type { ProviderHealth, ProviderState } from '@/lib/support/provider-health';
import { Nothing, Panel } from '../panel';
import { Badge } from '../status-badge';
import styles from './overview.module.css';
import type { View } from './view';

const TONES: Record<ProviderState, string | undefined> = {
  answering: tones.success,
  silent: tones.danger,
  idle: tones.neutral,
};

function Account({
  health,
  merchant,
  locale,
  t,
  format,
}: View & { health: ProviderHealth; merchant: NamedMerchant }): ReactNode {
  const { provider, account, state, answered, unanswered, lastAnswered } = health;
  const share = { unanswered: format.count(unanswered), calls: format.count(answered + unanswered) };
  const time = lastAnswered && formatTime(lastAnswered, 'dateTime', locale, merchant.timeZone);
  return (
    <li>
      <span>
        <strong>
          <bdi>{merchantName(merchant, locale)}</bdi>
        </strong>
        <small>
          <bdi dir="ltr">{`${provider} · ${account}`}</bdi>
        </small>
        <small>{time ? t('overview.providers.lastAnswer', { time }) : t('overview.providers.never')}</small>
        {unanswered > 0 && <small>{t('overview.providers.unanswered', share)}</small>}
      </span>
      <Badge tone={TONES[state]}>{t(`overview.providers.state.${state}`)}</Badge>
    </li>
  );
}

export function Providers({ merchants, ...view }: View & { merchants: NamedMerchant[] }): ReactNode {
  const { overview, t } = view;
  const byId = new Map(merchants.map((merchant) => [merchant.id, merchant]));
  return (
    <Panel title={t('overview.providers.title')} note={t('overview.providers.note')}>
      {overview.providers.length === 0 ? (
        <Nothing>{t('overview.providers.none')}</Nothing>
      ) : (
        <ul className={styles.rows}>
          {overview.providers.map((health) => {
            const merchant = byId.get(health.merchantId);
            return merchant && <Account key={health.id} {...view} health={health} merchant={merchant} />;
          })}
        </ul>
      )}
    </Panel>
  );
}
