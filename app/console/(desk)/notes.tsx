import type { ComponentProps, ReactNode } from 'react';
import { ActionForm } from '@/app/console/action-form';
import type { Locale } from '@/lib/domain/locale';
import { formatTime } from '@/lib/i18n/format';
import { deskTranslator } from '@/lib/i18n/messages/desk';
import type { Note } from '@/lib/support/notes';
import button from '@/lib/ui/button.module.css';
import detail from './detail.module.css';
import { Panel } from './panel';
import queue from './queue.module.css';
import { TextArea } from './text-area';
import styles from './work.module.css';

interface Props {
  notes: Note[];
  /** Of the payment, case or dead letter. The action gets it as `id`, and the text as `note`. */
  id: string;
  action: ComponentProps<typeof ActionForm>['action'];
  timeZone: string;
  locale: Locale;
  /** More buttons. */
  children?: ReactNode;
}

export function Notes({ notes, id, action, timeZone, locale, children }: Props): ReactNode {
  const t = deskTranslator(locale);
  return (
    <Panel title={t('notes.title')}>
      {notes.map(({ id, kind, author, body, createdAt }) => (
        <div key={id} className={detail.entry}>
          <p className={styles.byline}>
            {kind !== 'note' && <strong>{t(`notes.kind.${kind}`)} · </strong>}
            <bdi>{author}</bdi> · <bdi>{formatTime(createdAt, 'dateTime', locale, timeZone)}</bdi>
          </p>
          <p className={queue.written}>
            <bdi>{body}</bdi>
          </p>
        </div>
      ))}
      <ActionForm action={action} locale={locale} className={detail.entry}>
        <input type="hidden" name="id" value={id} />

        <TextArea name="note" label={t('notes.label')} hint={t('notes.hint')} />
        <div className={queue.controls}>
          <button className={button.secondary} type="submit">
            {t('notes.add')}
          </button>
          {children}
        </div>
      </ActionForm>
    </Panel>
  );
}
