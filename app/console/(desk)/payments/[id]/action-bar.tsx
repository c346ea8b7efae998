import type { ReactNode } from 'react';
import { ActionForm } from '@/app/console/action-form';
import { deskTranslator } from '@/lib/i18n/messages/desk';
import { engine } from '@/lib/payments/engine';
import { offeredMoves } from '@/lib/support/moves';
import { MAX_REASON_CHARS } from '@/lib/support/written';
import button from '@/lib/ui/button.module.css';
import queue from '../../queue.module.css';
import { submitAssist } from './actions';
import type { StoryProps } from './answer';
import styles from './answer.module.css';
import { Moves } from './move/moves';

export async function ActionBar({ story, canMove, locale }: StoryProps & { canMove: boolean }): Promise<ReactNode> {
  const t = deskTranslator(locale);
  const { payment, shop, resendable, singleRefund } = story;
  const { id, version, status, reference, currency, operations } = payment;
  const path = `/console/payments/${id}`;
  const intents = [
    operations.some(({ sends }) => sends > 0) && (['ask', t('actions.ask')] as const),
    resendable && (['notice', t(resendable === 'receipt' ? 'actions.receipt' : 'actions.notice')] as const),
    shop.receivers.some(({ host }) => host) && (['result', t('actions.result')] as const),
  ].filter((intent) => !!intent);
  return (
    <section className={styles.actions} aria-label={t('actions.title')}>
      <ActionForm action={submitAssist} locale={locale}>
        <input type="hidden" name="id" value={id} />
        <input type="hidden" name="version" value={version} />
        <div className={queue.controls}>
          {intents.map(([intent, label]) => (
            <button key={intent} className={button.secondary} type="submit" name="intent" value={intent}>
              {label}
            </button>
          ))}
          <a className={button.secondary} href={`${path}/proof`}>
            {t('actions.proof')}
          </a>
        </div>
      </ActionForm>
      {canMove && (
        <Moves
          url={`${path}/move`}
          offers={await offeredMoves(engine(), payment)}
          operations={Object.fromEntries(operations.map((operation) => [operation.id, operation.status]))}
          maxReasonChars={MAX_REASON_CHARS}
          {...{ version, status, reference, currency, singleRefund, locale }}
        />
      )}
    </section>
  );
}
