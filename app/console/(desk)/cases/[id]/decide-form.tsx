'use client';

import type { ReactNode } from 'react';
import { useAction } from '@/app/_shared/use-action';
import { Notice } from '@/app/console/action-form';
import forms from '@/app/console/action-form.module.css';
import type { Locale } from '@/lib/domain/locale';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { deskTranslator } from '@/lib/i18n/messages/desk';
import type { ShownAnswer } from '@/lib/support/deciding-text';
import button from '@/lib/ui/button.module.css';
import field from '@/lib/ui/field.module.css';
import detail from '../../detail.module.css';
import queue from '../../queue.module.css';
import { TextArea } from '../../text-area';
import styles from './case.module.css';
import { type DecideResult, submitDecision } from './decide-action';

interface AnswerProps {
  answer: ShownAnswer;
  locale: Locale;
}

function Said({ answer: { askedAt, said, movements }, locale }: AnswerProps): ReactNode {
  const t = deskTranslator(locale);
  const listed = movements?.length ? 'movements' : 'noMovements';
  return (
    <div className={styles.said}>
      <h3>{t('decide.answer', { time: askedAt })}</h3>
      <p>{said}</p>
      <p>{t(`decide.${movements ? listed : 'unlisted'}`)}</p>
      {movements?.map(({ providerId, text }) => (
        <p key={text + providerId}>
          {text} · <code dir="ltr">{providerId}</code>
        </p>
      ))}
    </div>
  );
}

function Ruling({ answer: { digest, choices }, locale }: AnswerProps): ReactNode {
  const t = deskTranslator(locale);
  // A choice and its confirmation were made of one answer, and do not carry over to another.
  return (
    <>
      <input type="hidden" name="shown" value={digest} />
      <fieldset key={`choice ${digest}`} className={styles.choices}>
        <legend className={field.label}>{t('decide.outcome')}</legend>
        {choices.map(({ as, isAllowed, text }) => (
          <label key={as} className={styles.choice}>
            <input type="radio" name="as" value={as} disabled={!isAllowed} />
            <span>
              <strong>{t(`decide.as.${as}`)}</strong> <span className={detail.muted}>{text}</span>
            </span>
          </label>
        ))}
      </fieldset>
      {choices.some(({ isAllowed }) => isAllowed) && (
        <>
          <TextArea name="reason" label={t('decide.reason')} hint={t('decide.reasonHint')} />
          <label key={`confirmation ${digest}`} className={styles.choice}>
            <input type="checkbox" name="confirmed" />
            {t('decide.confirm')}
          </label>
        </>
      )}
    </>
  );
}

async function next({ answer }: DecideResult, form: FormData): Promise<DecideResult> {
  return { answer, ...(await submitDecision(form)) };
}

export function DecideForm({ caseId, locale }: { caseId: string; locale: Locale }): ReactNode {
  const t = deskTranslator(locale);
  const {
    state: { answer, problem },
    isPending,
    form,
  } = useAction<DecideResult>(next, {
    initial: {},
    unanswered: (previous) => ({ ...previous, problem: consoleTranslator(locale)('noAnswer') }),
  });
  return (
    <form {...form} className={`${forms.form} ${detail.entry}`}>
      <input type="hidden" name="id" value={caseId} />
      <div aria-live="polite">
        {answer ? <Said answer={answer} locale={locale} /> : <p className={detail.muted}>{t('decide.about')}</p>}
      </div>
      {answer && <Ruling answer={answer} locale={locale} />}
      <div className={queue.controls}>
        <button className={button.secondary} type="submit">
          {t(answer ? 'decide.again' : 'decide.show')}
        </button>
        {answer?.choices.some(({ isAllowed }) => isAllowed) && (
          <button className={button.primary} type="submit" name="intent" value="decide">
            {t('decide.submit')}
          </button>
        )}
      </div>
      <Notice isProblem>{isPending ? null : problem}</Notice>
    </form>
  );
}
