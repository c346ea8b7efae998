import type { ReactNode } from 'react';
import tones from '@/app/_shared/tones.module.css';
import { SECOND_MS } from '@/lib/domain/limits';
import type { Locale } from '@/lib/domain/locale';
import type { ShopTranslator } from '@/lib/i18n/messages/shop';
import { Money } from '@/lib/ui/money';
import { CONSOLE_LINK } from '../guide';
import type { Line } from './observe';
import styles from './panes.module.css';
import type { LiveRun } from './use-run';

export function Pane({ id, title, children }: { id: string; title: string; children: ReactNode }): ReactNode {
  return (
    <section className={styles.pane} aria-labelledby={id}>
      <h2 id={id}>{title}</h2>
      {children}
    </section>
  );
}

export function Timeline({ lines, t }: { lines: Line[]; t: ShopTranslator }): ReactNode {
  return (
    <Pane id="timeline" title={t('lab.timeline')}>
      <div className={styles.card}>
        <ol className={styles.timeline}>
          {lines.map(({ id, afterMs, sentence, code, tone, count }) => (
            <li key={id} className={tones[tone]}>
              <span className={styles.when}>
                {afterMs !== null && t('lab.seconds', { seconds: (afterMs / SECOND_MS).toFixed(1) })}
              </span>
              <p>
                {sentence} {code && <code dir="ltr">{code}</code>}{' '}
                {count > 1 && <strong>{t('lab.repeated', { count: String(count) })}</strong>}
              </p>
            </li>
          ))}
        </ol>
        <p className={styles.aside}>{t.rich('lab.lookup', CONSOLE_LINK)}</p>
      </div>
    </Pane>
  );
}

interface ProviderCountProps {
  run: LiveRun;
  hop: 'browser' | 'provider';
  locale: Locale;
  t: ShopTranslator;
}

export function ProviderCount({ run: { observation, wire }, hop, locale, t }: ProviderCountProps): ReactNode {
  const { charges, hits } = observation;
  const tally = (name: 'sent' | 'cut' | 'calls', count: number): ReactNode => (
    <div>
      <dt>{t(`lab.provider.${name}`)}</dt>
      <dd>{count}</dd>
    </div>
  );
  const tone = [tones.neutral, tones.success][charges.length] ?? tones.danger;
  return (
    <Pane id="provider" title={t('lab.provider.title')}>
      <div className={styles.card}>
        <div className={`${styles.count} ${tone}`} aria-live="polite" aria-atomic="true">
          <p>
            <strong>{charges.length}</strong> {t('lab.provider.charges', { count: charges.length })}
          </p>
          {charges.map(({ id, amount, currency }) => (
            <Money key={id} amount={amount} currency={currency} locale={locale} />
          ))}
          {charges.length === 0 && <span>{t('lab.provider.none')}</span>}
        </div>
        <p className={styles.aside}>{t('lab.provider.source')}</p>
        <dl className={styles.tallies}>
          {tally('sent', wire.sent)}
          {hop === 'browser' && tally('cut', wire.cut)}
          {hits.length > 0 &&
            tally(
              'calls',
              hits.reduce((sum, count) => sum + count),
            )}
        </dl>
      </div>
    </Pane>
  );
}
