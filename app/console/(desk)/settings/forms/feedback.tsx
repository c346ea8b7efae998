'use client';

import { createContext, type ReactNode, use, useRef, useState } from 'react';
import type { Locale } from '@/lib/domain/locale';
import { type SettingsTranslator, settingsTranslator } from '@/lib/i18n/messages/settings';
import button from '@/lib/ui/button.module.css';
import { Copyable } from './copyable';
import styles from './forms.module.css';
import { Modal } from './modal';
import type { Outcome } from './outcome';

interface Surroundings {
  locale: Locale;
  t: SettingsTranslator;
  announce(outcome: Outcome | null): void;
}

const Context = createContext<Surroundings | null>(null);

export function useFeedback(): Surroundings {
  const surroundings = use(Context);
  if (!surroundings) throw new Error('A form must be inside <Feedback>');
  return surroundings;
}

/** Says what the page's forms did. They cannot: the one that revokes a key is gone once it has. */
export function Feedback({ locale, children }: { locale: Locale; children: ReactNode }): ReactNode {
  const t = settingsTranslator(locale);
  const [outcome, announce] = useState<Outcome | null>(null);
  const dialog = useRef<HTMLDialogElement>(null);
  const success = outcome && 'done' in outcome ? outcome : null;
  const problem = outcome && 'problem' in outcome ? outcome.problem : null;
  return (
    <Context value={{ locale, t, announce }}>
      {children}
      <div className={styles.toast} data-problem={problem ? true : undefined}>
        <p role="status">{problem ?? success?.done}</p>
        {outcome && (
          <button type="button" aria-label={t('form.dismiss')} onClick={() => announce(null)}>
            ×
          </button>
        )}
      </div>
      {success?.secret && (
        <Modal ref={dialog} title={success.secret.label} onClose={() => announce({ done: success.done })}>
          <p>
            <strong>{t('form.shownOnce')}</strong> {success.secret.advice}
          </p>
          <Copyable value={success.secret.value} what={success.secret.label} locale={locale} />
          <div className={styles.buttons}>
            <button className={button.primary} type="button" onClick={() => dialog.current?.close()}>
              {t('form.saved')}
            </button>
          </div>
        </Modal>
      )}
    </Context>
  );
}
