import { type ReactNode, useState } from 'react';
import type { CheckoutTranslator } from '@/lib/i18n/messages/checkout';
import button from '@/lib/ui/button.module.css';
import { Reference } from '@/lib/ui/reference';
import styles from './result.module.css';

export function ReferenceBox({ reference, t }: { reference: string; t: CheckoutTranslator }): ReactNode {
  const [copied, setCopied] = useState(false);

  function copy(): void {
    navigator.clipboard?.writeText(reference).then(
      () => setCopied(true),
      () => setCopied(false),
    );
  }

  return (
    <div className={styles.reference}>
      <dl>
        <dt>{t('page.reference')}</dt>
        <dd>
          <Reference value={reference} />
        </dd>
      </dl>
      <button
        type="button"
        className={button.quiet}
        onClick={copy}
        aria-label={t(copied ? 'page.copied' : 'page.copyReference')}
      >
        {t(copied ? 'page.copied' : 'page.copy')}
      </button>
    </div>
  );
}
