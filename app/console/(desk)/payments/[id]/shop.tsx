import type { ReactNode } from 'react';
import tones from '@/app/_shared/tones.module.css';
import { formatTime, isolate } from '@/lib/i18n/format';
import { deskTranslator } from '@/lib/i18n/messages/desk';
import type { Acknowledgement } from '@/lib/support/acknowledgement';
import { Badge } from '../../status-badge';
import type { StoryProps } from './answer';
import styles from './answer.module.css';

const TONES: Record<Acknowledgement['state'], string | undefined> = {
  acknowledged: tones.success,
  partly: tones.warning,
  retrying: tones.warning,
  dead: tones.danger,
  untried: tones.pending,
  no_endpoint: tones.neutral,
  no_result: tones.neutral,
};

/** A customer who has paid and has no order is most often waiting for this. */
export function Shop({ story: { shop, merchant }, locale }: StoryProps): ReactNode {
  const t = deskTranslator(locale);
  return (
    <section className={styles.shop} aria-labelledby="shop">
      <h2 id="shop">{t('shop.question')}</h2>
      <div>
        <p>
          <Badge tone={TONES[shop.state]}>{t(`shop.${shop.state}.answer`)}</Badge> {t(`shop.${shop.state}.detail`)}
        </p>
        {shop.receivers.map(({ endpointId, host, state, last }) => (
          <p key={endpointId} className={styles.aside}>
            <bdi>{host ?? t('shop.deleted')}</bdi>
            {' · '}
            {t(`shop.receiver.${state}`, {
              time: last ? isolate(formatTime(last.at, 'dateTime', locale, merchant.timeZone)) : '',
            })}{' '}
            {last && <bdi>({last.statusCode ? `HTTP ${last.statusCode}` : last.error})</bdi>}
          </p>
        ))}
      </div>
    </section>
  );
}
