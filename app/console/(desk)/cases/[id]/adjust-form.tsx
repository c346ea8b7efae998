'use client';

import { type ReactNode, useEffect, useRef } from 'react';
import { useAction } from '@/app/_shared/use-action';
import forms from '@/app/console/action-form.module.css';
import type { statementEn } from '@/lib/i18n/messages/console/statement-en';
import type { TypedAdjustment } from '@/lib/support/adjustments';
import button from '@/lib/ui/button.module.css';
import { Field } from '@/lib/ui/field';
import field from '@/lib/ui/field.module.css';
import { Choice } from '../../choice';
import detail from '../../detail.module.css';
import queue from '../../queue.module.css';
import { TextArea } from '../../text-area';

import { type AdjustState, submitAdjustment } from './adjust-action';
import styles from './case.module.css';

export type Label = Exclude<keyof typeof statementEn.adjustment, 'title' | 'question' | 'booked' | 'problem'>;

interface Props {
  caseId: string;
  currencies: string[];
  /** The case's own, if it has one. */
  currency: string;
  labels: Record<Label | 'amount' | 'noAnswer', string>;
}

type StepProps = Pick<Props, 'currencies' | 'labels'> & AdjustState;

function Problem({ problem }: Pick<AdjustState, 'problem'>): ReactNode {
  return (
    problem && (
      <p id="adjust-problem" role="alert" className={field.error}>
        {problem.message}
      </p>
    )
  );
}

function Entry({ typed, problem, currencies, labels }: StepProps): ReactNode {
  const control = (name: keyof TypedAdjustment): object => ({
    name,
    defaultValue: typed[name],
    ...(problem?.field === name && { 'aria-invalid': true, 'aria-describedby': 'adjust-problem' }),
  });
  const choice = (name: 'currency' | 'direction', options: [value: string, text: string][]): ReactNode => (
    <Choice
      label={labels[name]}
      options={options.length > 1 ? [['', labels.choose], ...options] : options}
      {...control(name)}
    />
  );
  return (
    <>
      <p className={detail.muted}>{labels.about}</p>
      <div className={styles.sum}>
        <Field
          id="adjust-amount"
          label={labels.amount}
          hint={labels.amountHint}
          inputMode="decimal"
          autoComplete="off"
          dir="ltr"
          {...control('amount')}
        />
        {choice(
          'currency',
          currencies.map((code) => [code, code]),
        )}
      </div>
      {choice('direction', [
        ['in', labels.in],
        ['out', labels.out],
      ])}
      <TextArea label={labels.reason} rows={3} {...control('reason')} />
      <Problem problem={problem} />
      <div className={queue.controls}>
        <button className={button.secondary} type="submit">
          {labels.review}
        </button>
      </div>
    </>
  );
}

function Confirmation({ typed, question, problem, labels }: StepProps): ReactNode {
  return (
    <>
      {Object.entries(typed).map(([name, value]) => (
        <input key={name} type="hidden" name={name} value={value} />
      ))}
      <h3 tabIndex={-1}>{question}</h3>
      <p className={detail.muted}>{labels.warning}</p>
      <p className={queue.written}>
        <bdi>{typed.reason}</bdi>
      </p>
      <Problem problem={problem} />
      <div className={queue.controls}>
        <button className={button.primary} type="submit" name="intent" value="book">
          {labels.book}
        </button>
        <button className={button.secondary} type="submit" name="intent" value="change">
          {labels.change}
        </button>
      </div>
    </>
  );
}

/** The server reads what was typed and asks it back as a question. Only the answer books it. */
export function AdjustForm({ caseId, currency, ...shown }: Props): ReactNode {
  const { state, form } = useAction<AdjustState>(submitAdjustment, {
    initial: { typed: { amount: '', currency, direction: '', reason: '' } },
    unanswered: (previous) => ({ ...previous, problem: { message: shown.labels.noAnswer } }),
  });
  const element = useRef<HTMLFormElement>(null);
  useEffect(() => {
    const { problem, question, typed } = state;
    const next = question ? 'h3' : `[name=${problem?.field ?? 'amount'}]`;
    if (problem || typed.amount) element.current?.querySelector<HTMLElement>(next)?.focus();
  }, [state]);
  const Step = state.question ? Confirmation : Entry;
  return (
    <form {...form} ref={element} className={`${forms.form} ${detail.entry}`}>
      <input type="hidden" name="case" value={caseId} />
      <Step {...state} {...shown} />
    </form>
  );
}
