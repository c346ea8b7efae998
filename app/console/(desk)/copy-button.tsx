'use client';

import { type ReactNode, useEffect, useState } from 'react';
import type { Locale } from '@/lib/domain/locale';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import styles from './facts.module.css';

const NOTICE_MS = 2_000;

export function CopyButton({ value, what, locale }: { value: string; what: string; locale: Locale }): ReactNode {
  const t = consoleTranslator(locale);
  const [notice, setNotice] = useState<'done' | 'failed' | null>(null);
  useEffect(() => {
    if (!notice) return undefined;
    const timer = setTimeout(() => setNotice(null), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(value);
      setNotice('done');
    } catch {
      // A browser withholds the clipboard on plain HTTP, or when its user says so.
      setNotice('failed');
    }
  }

  return (
    <span className={styles.copy}>
      <button type="button" onClick={copy} aria-label={t('copy.action', { what })}>
        <svg viewBox="0 0 16 16" width="14" height="14" aria-hidden="true">
          <path d="M5.5 5.5h8v8h-8zM10.5 3V2.5h-8v8H3" fill="none" stroke="currentColor" strokeLinejoin="round" />
        </svg>
      </button>
      <span aria-live="polite">{notice && <span className={styles.notice}>{t(`copy.${notice}`)}</span>}</span>
    </span>
  );
}
