import type { ReactNode } from 'react';
import { isTooEarlyToAdjust } from '@/lib/domain/adjustment';
import type { Payment } from '@/lib/domain/payment';
import { amountText } from '@/lib/i18n/amount-text';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { database } from '@/lib/store/database';
import { currenciesFor, findAdjustment } from '@/lib/support/adjustments';
import { caseSum } from '@/lib/support/case-text';
import { Nothing, Panel } from '../../panel';
import { AdjustForm, type Label } from './adjust-form';
import type { CaseProps } from './record';

export function Adjust({ queued, payment, locale }: CaseProps & { payment: Payment | null }): ReactNode {
  const t = consoleTranslator(locale);
  const labels = {
    ...(t.raw('adjustment' as never) as Record<Label, string>),
    amount: t('field.amount'),
    noAnswer: t('noAnswer'),
  };
  const currency = (payment ?? caseSum(queued))?.currency ?? '';
  return (
    <Panel title={t('adjustment.title')}>
      {payment && isTooEarlyToAdjust(payment) ? (
        <Nothing>{t('adjustment.problem.outcome_still_unknown')}</Nothing>
      ) : (
        <AdjustForm caseId={queued.id} currencies={currenciesFor(queued)} currency={currency} labels={labels} />
      )}
    </Panel>
  );
}

export async function BookedAdjustment({ queued, locale }: CaseProps): Promise<ReactNode> {
  const adjustment = await findAdjustment(database(), queued);
  if (!adjustment) return null;
  const amount = amountText(adjustment.amount, adjustment, locale);
  return <h3>{consoleTranslator(locale)(`adjustment.booked.${adjustment.direction}`, { amount })}</h3>;
}
