import type { ReactNode } from 'react';
import type { LedgerAccount } from '@/lib/domain/ledger';
import { formatTime } from '@/lib/i18n/format';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { Money } from '@/lib/ui/money';
import styles from '../../detail.module.css';
import { Facts } from '../../facts';
import { Nothing, Panel } from '../../panel';
import type { StoryProps } from './answer';

export function Ledger({ story: { transfers, payment, merchant }, locale }: StoryProps): ReactNode {
  const t = consoleTranslator(locale);
  return (
    <Panel title={t('payment.ledger')}>
      {transfers.length === 0 && <Nothing>{t('payment.noTransfers')}</Nothing>}
      {transfers.map(({ id, amount, debit, credit, recordedAt, providerId }) => (
        <div key={id} className={styles.entry}>
          <h3>
            <Money amount={Number(amount)} currency={payment.currency} locale={locale} />
          </h3>
          <Facts
            values={{
              debit: t(`account.${debit as LedgerAccount}`),
              credit: t(`account.${credit as LedgerAccount}`),
              recorded: formatTime(recordedAt, 'dateTime', locale, merchant.timeZone),
            }}
            ids={{ ledgerId: id, providerId }}
            locale={locale}
          />
        </div>
      ))}
    </Panel>
  );
}
