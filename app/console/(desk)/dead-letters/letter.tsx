import Link from 'next/link';
import type { ReactNode } from 'react';
import type { Locale } from '@/lib/domain/locale';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { deskTranslator } from '@/lib/i18n/messages/desk';
import { ageText } from '@/lib/support/age';
import type { ListedLetter } from '@/lib/support/dead-letters';
import button from '@/lib/ui/button.module.css';
import { Reference } from '@/lib/ui/reference';
import detail from '../detail.module.css';
import { Facts } from '../facts';
import queue from '../queue.module.css';
import { TextArea } from '../text-area';
import styles from './letters.module.css';

interface Props {
  letter: ListedLetter;
  locale: Locale;
}

export function LetterFacts({ letter, locale }: Props): ReactNode {
  const { reference, paymentId, createdAt, owner, attempts } = letter;
  const payment = reference && (
    <Link href={`/console/payments/${paymentId}`} prefetch={false}>
      <Reference value={reference} />
    </Link>
  );
  const values = { reference: payment, age: ageText(createdAt, new Date(), locale), owner, tries: attempts };
  return <Facts values={values} locale={locale} />;
}

export function LetterEvidence({ letter: { id, lastError, data }, locale }: Props): ReactNode {
  return (
    <div className={styles.evidence}>
      <samp dir="ltr">{lastError}</samp>
      <details>
        <summary>{consoleTranslator(locale)('letters.context')}</summary>
        <Facts ids={{ jobId: id }} locale={locale} />
        <pre dir="ltr">{JSON.stringify(data, null, 2)}</pre>
      </details>
    </div>
  );
}

/** Folded away, since giving up on a job is rare and for good. */
export function Dismissal({ label, locale }: { label: string; locale: Locale }): ReactNode {
  const t = deskTranslator(locale);
  return (
    <details className={styles.dismissal}>
      <summary>{t('work.giveUp')}</summary>
      <TextArea name="reason" label={t('work.dismissReason')} hint={consoleTranslator(locale)('letters.dismissHint')} />
      <div className={queue.controls}>
        <button className={button.secondary} type="submit" name="intent" value="dismiss">
          {label}
        </button>
      </div>
    </details>
  );
}

export function Letter({ letter, isOpen, locale }: Props & { isOpen: boolean }): ReactNode {
  const t = consoleTranslator(locale);
  const { id } = letter;
  return (
    <article className={`${detail.entry} ${styles.letter}`}>
      <div className={styles.head}>
        <div className={styles.tick}>
          {isOpen && <input type="checkbox" name="selected" value={id} aria-label={t('letters.select', { id })} />}
          <h3>
            <Link href={`/console/dead-letters/${id}`} prefetch={false}>
              <bdi>{letter.queue}</bdi>
            </Link>
          </h3>
        </div>
        {isOpen && (
          <button className={button.quiet} type="submit" name="id" value={id}>
            {t('letters.replay')}
          </button>
        )}
      </div>
      <LetterFacts letter={letter} locale={locale} />
      <LetterEvidence letter={letter} locale={locale} />
    </article>
  );
}
