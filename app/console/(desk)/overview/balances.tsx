import type { ReactNode } from 'react';
import type { LedgerAccount } from '@/lib/domain/ledger';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import type { Balance } from '@/lib/support/overview';
import { Money } from '@/lib/ui/money';
import { Nothing, Panel } from '../panel';
import styles from './overview.module.css';
import type { View } from './view';

const LINES = ['sales', 'returned', 'fees', 'paidOut', 'other'] as const;

/** Every other account is on one line, so that the lines add up to the provider's balance. */
const LINE_OF: Record<Exclude<LedgerAccount, 'provider_balance'>, (typeof LINES)[number]> = {
  sales: 'sales',
  refunds: 'returned',
  reversals: 'returned',
  disputes: 'returned',
  fees: 'fees',
  fee_vat: 'fees',
  bank: 'paidOut',
  suspense: 'other',
  exchange: 'other',
  adjustments: 'other',
};

function inflowOf({ accounts }: Balance, line: (typeof LINES)[number]): bigint {
  const onLine = Object.entries(LINE_OF).filter(([, of]) => of === line);
  return onLine.reduce((sum, [account]) => sum - (accounts[account as LedgerAccount] ?? 0n), 0n);
}

export function Balances({ balances, locale, t }: View & { balances: Balance[] }): ReactNode {
  return (
    <Panel title={t('overview.balances.title')} note={t('overview.balances.note')}>
      {balances.length === 0 && <Nothing>{t('overview.balances.none')}</Nothing>}
      <div className={styles.balances}>
        {balances.map((balance) => {
          const { currency, accounts } = balance;
          const lines = LINES.map((line) => ({ line, amount: inflowOf(balance, line) })).filter(({ amount }) => amount);
          return (
            <dl key={currency}>
              <div className={styles.held}>
                <dt>{`${consoleTranslator(locale)('account.provider_balance')} · ${currency}`}</dt>
                <dd className={styles.figure}>
                  <Money amount={accounts.provider_balance ?? 0n} currency={currency} locale={locale} />
                </dd>
              </div>
              {lines.map(({ line, amount }) => (
                <div key={line} className={styles.line}>
                  <dt>{t(`overview.balances.${line}`)}</dt>
                  <dd>
                    <Money amount={amount} currency={currency} locale={locale} />
                  </dd>
                </div>
              ))}
            </dl>
          );
        })}
      </div>
    </Panel>
  );
}
