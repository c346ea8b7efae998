import type { ReactNode } from 'react';
import type { Locale } from '@/lib/domain/locale';
import { formatTime } from '@/lib/i18n/format';
import { merchantName } from '@/lib/i18n/merchant-name';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { workEn } from '@/lib/i18n/messages/console/work-en';
import { ageText } from '@/lib/support/age';
import { caseSum, recordedSum } from '@/lib/support/case-text';
import type { QueuedCase } from '@/lib/support/cases';
import { Money } from '@/lib/ui/money';
import styles from '../../detail.module.css';
import { Fact, Facts } from '../../facts';
import { Panel } from '../../panel';

export interface CaseProps {
  queued: QueuedCase;
  locale: Locale;
}

function isLabelled(name: string): name is keyof typeof workEn.cases.detail {
  return Object.hasOwn(workEn.cases.detail, name);
}

/** Everything that its opener wrote down. A name that has no label is shown as it is. */
function Recorded({ queued, locale }: CaseProps): ReactNode {
  const t = consoleTranslator(locale);
  const sum = recordedSum(queued);
  const told = sum ? ['reason', 'amount', 'currency'] : ['reason'];
  const rest = Object.entries(queued.detail).filter(([name]) => !told.includes(name));
  if (rest.length === 0) return null;
  return (
    <div className={styles.entry}>
      <h3>{t('cases.record')}</h3>
      <dl>
        {sum && (
          <Fact label={t('cases.detail.amount')}>
            <Money {...sum} locale={locale} />
          </Fact>
        )}
        {rest.map(([name, value]) => (
          <Fact key={name} label={isLabelled(name) ? t(`cases.detail.${name}`) : name}>
            <code dir="auto">{value}</code>
          </Fact>
        ))}
      </dl>
    </div>
  );
}

export function CaseRecord({ queued, locale, providerId }: CaseProps & { providerId: string | null }): ReactNode {
  const t = consoleTranslator(locale);
  const { id, owner, openedAt, resolvedAt, merchant, operationId } = queued;
  const sum = caseSum(queued);
  const values = {
    amount: sum && <Money {...sum} locale={locale} />,
    merchant: merchantName(merchant, locale),
    owner,
    age: ageText(openedAt, resolvedAt ?? new Date(), locale),
    opened: formatTime(openedAt, 'dateTime', locale, merchant.timeZone),
  };
  return (
    <Panel title={t('payment.details')}>
      <div className={styles.entry}>
        <Facts values={values} ids={{ caseId: id, operationId, providerId }} locale={locale} />
      </div>
      <Recorded queued={queued} locale={locale} />
    </Panel>
  );
}
