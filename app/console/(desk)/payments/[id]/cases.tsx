import Link from 'next/link';
import type { ReactNode } from 'react';
import tones from '@/app/_shared/tones.module.css';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { ageText } from '@/lib/support/age';
import { Money } from '@/lib/ui/money';
import { CaseBadge } from '../../cases/case-badge';
import styles from '../../detail.module.css';
import { Facts } from '../../facts';
import { Panel } from '../../panel';
import { Badge } from '../../status-badge';
import type { StoryProps } from './answer';

const DISPUTE_TONES = { open: tones.warning, won: tones.success, lost: tones.danger };

export function Cases({ story: { payment }, locale }: StoryProps): ReactNode {
  const t = consoleTranslator(locale);
  if (payment.cases.length === 0) return null;
  return (
    <Panel title={t('cases.title')}>
      {payment.cases.map((known) => (
        <div key={known.id} className={styles.entry}>
          <div className={styles.line}>
            <h3>
              <Link href={`/console/cases/${known.id}`} prefetch={false}>
                {t(`caseKind.${known.kind}`)}
              </Link>
            </h3>
            <CaseBadge of={known} locale={locale} />
          </div>
          <Facts
            values={{ age: ageText(known.openedAt, known.resolvedAt ?? new Date(), locale), owner: known.owner }}
            locale={locale}
          />
        </div>
      ))}
    </Panel>
  );
}

export function Disputes({ story: { payment }, locale }: StoryProps): ReactNode {
  const t = consoleTranslator(locale);
  if (payment.disputes.length === 0) return null;
  return (
    <Panel title={t('payment.disputes')}>
      {payment.disputes.map(({ providerId, amount, status }) => (
        <div key={providerId} className={styles.entry}>
          <div className={styles.line}>
            <h3>
              <Money amount={amount} currency={payment.currency} locale={locale} />
            </h3>
            <Badge tone={DISPUTE_TONES[status]}>{t(`payment.dispute.${status}`)}</Badge>
          </div>
          <Facts ids={{ providerId }} locale={locale} />
        </div>
      ))}
    </Panel>
  );
}
