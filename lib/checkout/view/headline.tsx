import type { ReactNode, Ref } from 'react';
import type { CustomerText, Tone } from '@/lib/i18n/customer-text';
import styles from './headline.module.css';
import { Icon, type IconName } from './icon';

const ICONS: Record<Tone, IconName> = { neutral: 'dash', pending: 'shield', success: 'tick', danger: 'alert' };

interface HeadlineProps {
  text: CustomerText;
  aboveForm?: boolean;
  /** Keeps the room but shows nothing, for words that a saved intent may yet prove out of date. */
  withheld: boolean;
  busy: boolean;
  ref?: Ref<HTMLHeadingElement>;
}

/** The page's one live region. It stays mounted, and changes only when the status does. */
export function Headline({ text, aboveForm = false, withheld, busy, ref }: HeadlineProps): ReactNode {
  const { tone, headline, sentence } = text;
  const isPlainForm = aboveForm && tone === 'neutral';
  return (
    <div
      role="status"
      className={aboveForm ? styles.aboveForm : styles.alone}
      data-tone={tone}
      data-withheld={withheld || undefined}
    >
      {!isPlainForm && (
        <span className={styles.badge}>
          <Icon name={busy ? 'spinner' : ICONS[tone]} />
        </span>
      )}
      <h1 ref={ref} tabIndex={-1}>
        {headline}
      </h1>
      {!isPlainForm && <p>{sentence}</p>}
    </div>
  );
}
