import Link from 'next/link';
import type { ReactNode } from 'react';
import tones from '@/app/_shared/tones.module.css';
import { ActionButton } from '@/app/console/(desk)/settings/forms/form';
import { Code, Row } from '@/app/console/(desk)/settings/parts';
import styles from '@/app/console/(desk)/settings/settings.module.css';
import { Badge } from '@/app/console/(desk)/status-badge';
import { isolateLtr } from '@/lib/i18n/format';
import type { SettingsTranslator } from '@/lib/i18n/messages/settings';
import type { Delivery } from '@/lib/store/webhook-deliveries';
import button from '@/lib/ui/button.module.css';
import type { MerchantView } from '../frame';
import { submitResentEvent } from './actions';
import { resultText } from './result-text';

const TONES = { delivered: tones.success, failed: tones.warning, abandoned: tones.danger };

export function DeliveryBadge({ delivery: { outcome }, t }: { delivery: Delivery; t: SettingsTranslator }): ReactNode {
  return <Badge tone={TONES[outcome]}>{t(`deliveries.${outcome}`)}</Badge>;
}

export function Deliveries({
  deliveries,
  view: { id, t, when },
}: {
  deliveries: Delivery[];
  view: MerchantView;
}): ReactNode {
  return (
    <ul className={styles.rows}>
      {deliveries.map((delivery) => {
        const { endpointId, eventId, eventType, paymentId, at, durationMs } = delivery;
        const title = (
          <>
            <Code>{eventType}</Code>
            <DeliveryBadge delivery={delivery} t={t} />
          </>
        );
        const duration = t('deliveries.duration', { ms: String(durationMs) });
        return (
          <Row
            key={delivery.id}
            title={title}
            facts={[when(at), resultText(delivery, t), duration, isolateLtr(eventId)]}
          >
            {paymentId && (
              <>
                <Link className={button.quiet} href={`/console/payments/${paymentId}`} prefetch={false}>
                  {t('links.payment')}
                </Link>
                <ActionButton
                  label={t('deliveries.resend')}
                  action={submitResentEvent}
                  about={{ merchant: id, endpoint: endpointId, event: eventId }}
                />
              </>
            )}
          </Row>
        );
      })}
    </ul>
  );
}
