'use client';

import { unstable_rethrow } from 'next/navigation';
import { createContext, type ReactNode, type SubmitEvent, useEffect, useRef, useState, useTransition } from 'react';
import { useIsHydrated } from '@/app/console/use-is-hydrated';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import button from '@/lib/ui/button.module.css';
import { useFeedback } from './feedback';
import styles from './forms.module.css';
import { Modal } from './modal';
import type { Failure, FormAction, Outcome } from './outcome';

export const FieldErrors = createContext<Failure['errors']>(undefined);

interface Sending {
  action: FormAction;
  /** The ids of what it acts on, sent with the fields. */
  about?: Record<string, string>;
}

/** Ignores presses while one is under way. Not a form's own `action`, after which React would empty the fields. */
function useSend(
  { action, about }: Sending,
  onOutcome: (outcome: Outcome) => void,
): [(form: FormData) => void, boolean] {
  const { locale, announce } = useFeedback();
  const [isPending, startTransition] = useTransition();
  function send(form: FormData): void {
    if (isPending) return;
    for (const [name, value] of Object.entries(about ?? {})) form.set(name, value);
    announce(null);
    startTransition(async () => {
      const outcome = await action(form).catch((error: unknown) => {
        unstable_rethrow(error);
        return { problem: consoleTranslator(locale)('noAnswer') };
      });
      onOutcome(outcome);
    });
  }
  return [send, isPending];
}

interface FormProps extends Sending {
  submit: string;
  isDangerous?: boolean;
  /** Beside the button that submits. */
  aside?: ReactNode;
  onDone?(): void;
  children: ReactNode;
}

/** Keeps what was typed after a refusal, and puts the focus on the first field that is wrong. */
export function Form({ submit, isDangerous, aside, onDone, children, ...sending }: FormProps): ReactNode {
  const { announce } = useFeedback();
  const element = useRef<HTMLFormElement>(null);
  const [failure, setFailure] = useState<Failure | null>(null);
  const [send, isPending] = useSend(sending, (outcome) => {
    if ('problem' in outcome) return setFailure(outcome);
    setFailure(null);
    onDone?.();
    announce(outcome);
  });
  useEffect(() => {
    if (failure) element.current?.querySelector<HTMLElement>('[aria-invalid="true"]')?.focus();
  }, [failure]);

  function onSubmit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    send(new FormData(event.currentTarget));
  }

  return (
    <form ref={element} className={styles.form} onSubmit={onSubmit} aria-busy={isPending} noValidate>
      <fieldset className={styles.fields} disabled={!useIsHydrated()}>
        <FieldErrors value={failure?.errors}>{children}</FieldErrors>
        {failure && (
          <p role={isPending ? undefined : 'alert'} className={styles.problem}>
            {failure.problem}
          </p>
        )}
        <div className={styles.buttons}>
          <button className={isDangerous ? styles.danger : button.primary} type="submit" aria-disabled={isPending}>
            {submit}
          </button>
          {aside}
        </div>
      </fieldset>
    </form>
  );
}

interface ButtonProps {
  label: string;
  look?: 'primary' | 'secondary' | 'quiet';
}

/** A button that opens a form. What was typed is forgotten when it closes. */
export function FormDialog({
  label,
  look = 'quiet',
  title,
  ...form
}: ButtonProps & FormProps & { title: string }): ReactNode {
  const { t } = useFeedback();
  const [isOpen, setIsOpen] = useState(false);
  const dialog = useRef<HTMLDialogElement>(null);
  const close = (): void => dialog.current?.close();
  const cancel = (
    <button className={button.secondary} type="button" onClick={close}>
      {t('form.cancel')}
    </button>
  );
  return (
    <>
      <button className={button[look]} type="button" disabled={!useIsHydrated()} onClick={() => setIsOpen(true)}>
        {label}
      </button>
      {isOpen && (
        <Modal ref={dialog} title={title} onClose={() => setIsOpen(false)}>
          <Form {...form} aside={cancel} onDone={close} />
        </Modal>
      )}
    </>
  );
}

/** For an action that needs neither fields nor a second thought. */
export function ActionButton({ label, look = 'quiet', ...sending }: ButtonProps & Sending): ReactNode {
  const [send, isPending] = useSend(sending, useFeedback().announce);
  return (
    <button
      className={button[look]}
      type="button"
      disabled={!useIsHydrated()}
      aria-disabled={isPending}
      onClick={() => send(new FormData())}
    >
      {label}
    </button>
  );
}
