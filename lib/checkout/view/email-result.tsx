import { type ReactNode, useRef, useState } from 'react';
import { parseEmail } from '@/lib/checkout/email';
import button from '@/lib/ui/button.module.css';
import { usePage } from './context';
import { EmailField } from './email-field';
import styles from './layout.module.css';

type Problem = 'waiting.emailInvalid' | 'form.email_is_card' | 'waiting.emailUnanswered';

/** Takes an address for the result, or says that there is one. */
export function EmailResult(): ReactNode {
  const { t, locale, session, state } = usePage();
  const box = useRef<HTMLInputElement>(null);
  const promise = useRef<HTMLParagraphElement>(null);
  const [problem, setProblem] = useState<Problem | null>(null);
  const [isSending, setSending] = useState(false);
  const hasEmail = state.checkout.has_email;

  function report(found: Problem): void {
    setProblem(found);
    box.current?.focus();
  }

  async function send(): Promise<void> {
    const parsed = parseEmail(box.current?.value ?? '');
    if ('error' in parsed && parsed.error === 'email_is_card') return report('form.email_is_card');
    if ('error' in parsed || !parsed.email) return report('waiting.emailInvalid');
    setProblem(null);
    setSending(true);
    await session.emailResult(parsed.email, locale);
    setSending(false);
    if (session.state.checkout.has_email) promise.current?.focus();
    else report('waiting.emailUnanswered');
  }

  return (
    <>
      <p className={styles.note} aria-live="polite" tabIndex={-1} ref={promise}>
        {hasEmail && t('waiting.willEmail')}
      </p>
      {!hasEmail && (
        <form
          className={styles.stack}
          noValidate
          onSubmit={(event) => {
            event.preventDefault();
            if (!isSending) void send();
          }}
        >
          <EmailField id="result-email" label={t('waiting.email')} error={problem && t(problem)} ref={box} />
          <input
            type="submit"
            className={button.secondary}
            value={t('waiting.emailMe')}
            disabled={!state.connection.current}
            aria-disabled={isSending}
          />
        </form>
      )}
    </>
  );
}
