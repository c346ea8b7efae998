'use client';

import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { addressIn } from '@/lib/checkout/address';
import { browser } from '@/lib/checkout/browser';
import { POLL_BACKOFF, REQUEST_DEADLINE_MS } from '@/lib/checkout/limits';
import { savedReturn } from '@/lib/checkout/saved';
import { type ShopLinks, wayBack } from '@/lib/checkout/way-back';
import { backoffMs } from '@/lib/domain/backoff';
import type { Locale } from '@/lib/domain/locale';
import { isFinal, type PaymentStatus } from '@/lib/domain/status';
import { type CompiledMessages, compiledTranslator } from '@/lib/i18n/compiled';
import { customerText, type Standing } from '@/lib/i18n/customer-text';
import button from '@/lib/ui/button.module.css';
import { useOwnClient } from '@/lib/ui/use-own-client';
import { Headline } from './headline';
import { LanguageSwitch } from './language-switch';
import styles from './layout.module.css';
import { ReferenceBox } from './reference-box';

// This page has no form and no way to the bank, so it must not ask the customer to use either.
const WORDED_AS: Partial<Record<PaymentStatus, PaymentStatus>> = { open: 'failed', requires_action: 'verifying' };

interface ReturnedProps {
  operationId: string;
  reference: string;
  first: Standing;
  links: ShopLinks;
  locale: Locale;
  messages: CompiledMessages;
}

function useStatus(operationId: string, first: Standing): { status: Standing; reachable: boolean } {
  const client = useOwnClient();
  const { data, isError } = useQuery(
    {
      queryKey: ['return'],
      async queryFn(): Promise<Standing> {
        const signal = AbortSignal.timeout(REQUEST_DEADLINE_MS);
        const response = await fetch(`/return/${operationId}/status`, { cache: 'no-store', signal });
        if (!response.ok) throw new Error(`The status was answered with ${response.status}`);
        return response.json();
      },
      initialData: first,
      enabled: ({ state }) => !isFinal((state.data ?? first).status),
      refetchInterval: ({ state }) =>
        backoffMs(POLL_BACKOFF, 1 + state.dataUpdateCount + state.errorUpdateCount, browser.random()),
      retry: false,
      networkMode: 'always',
      refetchOnReconnect: true,
    },
    client,
  );
  return { status: data, reachable: !isError };
}

/** Where the bank sends the customer. A browser that remembers its payment page goes on to it; any other stays. */
export function Returned({ operationId, reference, first, links, locale, messages }: ReturnedProps): ReactNode {
  const t = useMemo(() => compiledTranslator(locale, messages), [locale, messages]);
  const { status, reachable } = useStatus(operationId, first);
  const [staying, setStaying] = useState(false);

  useEffect(() => {
    const page = savedReturn(browser.storage, operationId).read();
    if (page) location.replace(`/pay/${encodeURIComponent(page.token)}${addressIn(page.locale)}`);
    else setStaying(true);
  }, [operationId]);

  const text = customerText({ ...status, status: WORDED_AS[status.status] ?? status.status }, t);
  const shopUrl = wayBack(status.status, links);
  const pending = text.tone === 'pending';

  return (
    <div className={styles.room}>
      <div className={styles.narrowPage}>
        <title>{staying ? text.headline : t('page.paymentStatus')}</title>
        <header className={styles.header}>
          <span className={styles.merchant}>{t('page.paymentStatus')}</span>
          <LanguageSwitch locale={locale} />
        </header>
        <main className={styles.panel}>
          <Headline text={text} withheld={!staying && status.status === 'open'} busy={pending} />
          <noscript className={styles.warning}>{t('page.noScript')}</noscript>
          <ReferenceBox reference={reference} t={t} />
          <p className={styles.warning} aria-live="polite">
            {pending && !reachable && t('waiting.offline')}
          </p>
          {pending && <p className={styles.aside}>{t('waiting.automatic')}</p>}
          {shopUrl && (
            <a className={pending ? button.secondary : button.primary} href={shopUrl}>
              {t('page.backToShop')}
            </a>
          )}
        </main>
      </div>
    </div>
  );
}
