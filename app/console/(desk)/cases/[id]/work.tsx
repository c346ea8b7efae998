import Link from 'next/link';
import type { ReactNode } from 'react';
import { ActionForm } from '@/app/console/action-form';
import { formatTime, isolate, isolateLtr } from '@/lib/i18n/format';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { deskTranslator } from '@/lib/i18n/messages/desk';
import { type Standing, verdictText } from '@/lib/support/verdict';
import button from '@/lib/ui/button.module.css';
import { Reference } from '@/lib/ui/reference';
import styles from '../../detail.module.css';
import { Nothing, Panel } from '../../panel';
import queue from '../../queue.module.css';
import { StatusBadge } from '../../status-badge';
import { TextArea } from '../../text-area';
import { submitAsk, submitResolve } from './actions';
import { BookedAdjustment } from './adjust';
import type { CaseProps } from './record';

export function PaymentNow({ queued, standing, locale }: CaseProps & { standing: Standing }): ReactNode {
  const t = consoleTranslator(locale);
  const { id, reference, status } = standing.payment;
  return (
    <Panel title={t('cases.now')}>
      <div className={styles.entry}>
        <div className={styles.line}>
          <h3>
            <Link href={`/console/payments/${id}`} prefetch={false}>
              <span className="visually-hidden">{t('cases.openPayment')} </span>
              <Reference value={reference} />
            </Link>
          </h3>
          <StatusBadge status={status}>{t(`status.${status}`)}</StatusBadge>
        </div>
        <p>{verdictText(standing, locale).detail}</p>
      </div>
      <ActionForm action={submitAsk} locale={locale} className={styles.entry}>
        <input type="hidden" name="id" value={queued.id} />
        <div className={queue.controls}>
          <button className={button.secondary} type="submit">
            {deskTranslator(locale)('actions.ask')}
          </button>
        </div>
        <p className={styles.muted}>{t('cases.askHint')}</p>
      </ActionForm>
    </Panel>
  );
}

export function Resolution({ queued, isUnknown, locale }: CaseProps & { isUnknown: boolean }): ReactNode {
  const t = consoleTranslator(locale);
  const desk = deskTranslator(locale);
  const { id, resolvedAt, resolvedBy, resolution, merchant } = queued;
  const time = resolvedAt && isolate(formatTime(resolvedAt, 'dateTime', locale, merchant.timeZone));
  return (
    <Panel title={t('cases.resolution')}>
      <div aria-live="polite">
        {time && (
          <div className={styles.entry}>
            <BookedAdjustment queued={queued} locale={locale} />
            {resolvedBy && (
              <p className={queue.written}>
                <bdi>{resolution}</bdi>
              </p>
            )}
            <p className={styles.muted}>
              {resolvedBy
                ? t('cases.resolvedBy', { who: isolateLtr(resolvedBy), time })
                : t('cases.resolvedItself', { time })}
            </p>
          </div>
        )}
      </div>
      {!time && isUnknown && <Nothing>{desk('result.outcome_still_unknown')}</Nothing>}
      {!time && !isUnknown && (
        <ActionForm action={submitResolve} locale={locale} className={styles.entry}>
          <input type="hidden" name="id" value={id} />
          <TextArea name="reason" label={t('cases.reason')} hint={t('cases.reasonHint')} />
          <TextArea name="evidence" label={desk('work.evidence')} hint={desk('work.evidenceHint')} />
          <div className={queue.controls}>
            <button className={button.primary} type="submit">
              {t('cases.resolve')}
            </button>
          </div>
        </ActionForm>
      )}
    </Panel>
  );
}
