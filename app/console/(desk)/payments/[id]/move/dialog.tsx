'use client';

import { type FormEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { textField } from '@/app/_shared/forms';
import type { MoveOffer } from '@/lib/contract/console-moves';
import type { Locale } from '@/lib/domain/locale';
import { type Currency, toDecimalString } from '@/lib/domain/money';
import { readTypedAmount } from '@/lib/domain/typed-amount';
import { amountText } from '@/lib/i18n/amount-text';
import { isolateLtr } from '@/lib/i18n/format';
import { deskTranslator } from '@/lib/i18n/messages/desk';
import button from '@/lib/ui/button.module.css';
import { Field } from '@/lib/ui/field';
import { Reference } from '@/lib/ui/reference';
import queue from '../../../queue.module.css';
import { TextArea } from '../../../text-area';
import styles from './move.module.css';

export interface Terms {
  amount: number | null;
  reason: string;
}

export interface Subject {
  reference: string;
  currency: Currency;
  singleRefund: boolean;
  maxReasonChars: number;
  locale: Locale;
}

type Errors = Partial<Record<'amount' | 'reason', string>>;

interface Props extends MoveOffer, Subject {
  /** What the server refused last time, to be corrected. */
  refused?: { terms: Terms; errors: Errors };
  onConfirm(terms: Terms): void;
  onClose(): void;
}

function asksAmount(kind: Props['kind']): boolean {
  return kind === 'refund' || kind === 'capture';
}

function read(
  form: FormData,
  { kind, most, currency, maxReasonChars, locale }: Props,
): { terms: Terms; errors: Errors } {
  const t = deskTranslator(locale);
  const reason = textField(form, 'reason').trim();
  const amount = asksAmount(kind) ? readTypedAmount(textField(form, 'amount'), currency) : null;
  const problem = typeof amount === 'number' ? amount > most && 'huge_amount' : amount;
  const errors: Errors = {};
  if (problem) errors.amount = t(`move.problem.${problem}`, { example: isolateLtr(toDecimalString(most, currency)) });
  if (!reason) errors.reason = t('result.no_reason');
  if (reason.length > maxReasonChars) errors.reason = t('result.long_reason', { limit: String(maxReasonChars) });
  return { terms: { amount: typeof amount === 'number' ? amount : null, reason }, errors };
}

function Entry({ terms, errors, ...props }: Props & { terms: Terms; errors: Errors }): ReactNode {
  const { kind, most, currency, singleRefund, locale, onClose } = props;
  const t = deskTranslator(locale);
  return (
    <>
      <h2 id="move-title">{t(`move.title.${kind}`)}</h2>
      {kind === 'refund' && singleRefund && <p className={styles.warning}>{t('move.singleRefund')}</p>}
      {asksAmount(kind) && (
        <Field
          id="move-amount"
          name="amount"
          label={t('move.amount', { currency })}
          hint={t('move.most', { amount: amountText(most, props, locale) })}
          error={errors.amount}
          defaultValue={toDecimalString(terms.amount ?? most, currency)}
          inputMode="decimal"
          autoComplete="off"
          dir="ltr"
        />
      )}
      <TextArea
        name="reason"
        label={t('move.reason')}
        hint={t('move.reasonHint')}
        error={errors.reason}
        defaultValue={terms.reason}
      />
      <div className={queue.controls}>
        <button className={button.primary} type="submit">
          {t('move.review')}
        </button>
        <button className={button.secondary} type="button" onClick={onClose}>
          {t('move.close')}
        </button>
      </div>
    </>
  );
}

function effectOf(
  { kind, most, singleRefund }: Props,
  rest: number,
): 'onlyRefund' | 'partCapture' | 'release' | Props['kind'] {
  if (kind === 'cancel') return most > 0 ? 'release' : kind;
  if (kind === 'capture') return rest > 0 ? 'partCapture' : kind;
  return singleRefund && rest > 0 ? 'onlyRefund' : kind;
}

function Review({ terms, onBack, ...props }: Props & { terms: Terms; onBack(): void }): ReactNode {
  const { kind, most, locale, onConfirm } = props;
  const t = deskTranslator(locale);
  const rest = most - (terms.amount ?? most);
  const values = { amount: amountText(terms.amount ?? most, props, locale), rest: amountText(rest, props, locale) };
  return (
    <>
      <h2 id="move-title" tabIndex={-1}>
        {t(`move.question.${kind}`, values)}
      </h2>
      <p className={styles.warning}>{t(`move.effect.${effectOf(props, rest)}`, values)}</p>
      <p className={queue.written}>
        <strong>{t('move.reason')}: </strong>
        <bdi>{terms.reason}</bdi>
      </p>
      <div className={queue.controls}>
        {/* The second half of a double click on "Review" must not confirm. */}
        <button className={button.primary} type="button" onClick={({ detail }) => detail < 2 && onConfirm(terms)}>
          {t(`move.confirm.${kind}`, values)}
        </button>
        <button className={button.secondary} type="button" onClick={onBack}>
          {t('move.back')}
        </button>
      </div>
    </>
  );
}

/** Asks for the amount and the reason, and then asks them back as a question. */
export function MoveDialog(props: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const blank = { terms: { amount: null, reason: '' }, errors: {} };
  const [step, setStep] = useState({ ...(props.refused ?? blank), isReview: false });
  useEffect(() => {
    const within = dialog.current;
    if (!within?.open) within?.showModal();
    const first = step.isReview ? 'h2' : 'input, textarea';
    (within?.querySelector<HTMLElement>('[aria-invalid]') ?? within?.querySelector<HTMLElement>(first))?.focus();
  }, [step]);

  function review(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const { terms, errors } = read(new FormData(event.currentTarget), props);
    const isReview = Object.keys(errors).length === 0;
    setStep({ terms: errors.amount ? step.terms : terms, errors, isReview });
  }
  // Closed by the browser, which hands the focus back to the button that opened it.
  const shown = { ...props, terms: step.terms, onClose: () => dialog.current?.close() };
  return (
    <dialog ref={dialog} className={styles.dialog} aria-labelledby="move-title" onClose={props.onClose}>
      <form onSubmit={review} noValidate>
        <p className={styles.reference}>
          <Reference value={props.reference} />
        </p>
        {step.isReview ? (
          <Review {...shown} onBack={() => setStep({ ...step, isReview: false })} />
        ) : (
          <Entry {...shown} errors={step.errors} />
        )}
      </form>
    </dialog>
  );
}
