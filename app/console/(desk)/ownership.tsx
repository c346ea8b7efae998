import type { ComponentProps, ReactNode } from 'react';
import { ActionForm } from '@/app/console/action-form';
import type { Locale } from '@/lib/domain/locale';
import { formatTime, isolate, isolateLtr } from '@/lib/i18n/format';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { deskTranslator } from '@/lib/i18n/messages/desk';
import { database } from '@/lib/store/database';
import { listHandovers } from '@/lib/support/handovers';
import detail from './detail.module.css';
import { Panel } from './panel';
import { HandOver } from './queue';
import styles from './work.module.css';

interface Props {
  /** A case or a dead letter. The action gets its id as `id`. */
  work: { id: string; owner: string };
  isOpen: boolean;
  action: ComponentProps<typeof ActionForm>['action'];
  timeZone: string;
  locale: Locale;
}

/** Who has it, and who had it before. */
export async function Ownership({ work, isOpen, action, timeZone, locale }: Props): Promise<ReactNode> {
  const t = deskTranslator(locale);
  const handovers = await listHandovers(database(), work.id);
  if (!isOpen && handovers.length === 0) return null;
  return (
    <Panel title={consoleTranslator(locale)('queue.owner')} note={isolateLtr(work.owner)}>
      {isOpen && (
        <ActionForm action={action} locale={locale} className={detail.entry}>
          <input type="hidden" name="id" value={work.id} />
          <HandOver locale={locale} />
          <p className={detail.muted}>{t('work.told')}</p>
        </ActionForm>
      )}
      {handovers.length > 0 && (
        <div className={detail.entry}>
          <ol className={styles.handovers}>
            {handovers.map(({ id, from, to, by, createdAt }) => (
              <li key={id}>
                <p>{t('work.handedOver', { from: isolateLtr(from), to: isolateLtr(to) })}</p>
                <p className={styles.byline}>
                  {t('work.handedBy', {
                    by: isolateLtr(by),
                    time: isolate(formatTime(createdAt, 'dateTime', locale, timeZone)),
                  })}
                </p>
              </li>
            ))}
          </ol>
        </div>
      )}
    </Panel>
  );
}
