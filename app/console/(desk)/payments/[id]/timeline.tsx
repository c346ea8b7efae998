import type { ReactNode } from 'react';
import tones from '@/app/_shared/tones.module.css';
import type { EventType, PaymentEvent } from '@/lib/domain/event';
import { formatTime, isolateLtr } from '@/lib/i18n/format';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { eventText } from '@/lib/support/event-text';
import { Facts } from '../../facts';
import { Pager } from '../../pages';
import { Panel } from '../../panel';
import type { StoryProps } from './answer';
import styles from './timeline.module.css';

/** The turning points, which a reader's eye should find first. */
const MARKS: Partial<Record<EventType, string>> = {
  'operation.answered': tones.pending,
  'operation.mismatched': tones.warning,
  'operation.authorized': tones.warning,
  'operation.succeeded': tones.success,
  'operation.observed': tones.success,
  'operation.late_money': tones.warning,
  'money.moved': tones.warning,
  'dispute.changed': tones.warning,
  'operation.failed': tones.danger,
};

type Chain = Pick<PaymentEvent, 'requestId' | 'idempotencyKey' | 'operationId' | 'providerId' | 'ledgerId'>;

function chainOf({ requestId, idempotencyKey, operationId, providerId, ledgerId }: PaymentEvent): Chain {
  return { requestId, idempotencyKey, operationId, providerId, ledgerId };
}

/** A line shows its whole chain if any id in it is new. The others would only bury the story in repeats. */
function bringsNewId(event: PaymentEvent, earlier: PaymentEvent[]): boolean {
  const shown = new Set(earlier.flatMap((line) => Object.values(chainOf(line))));
  return Object.values(chainOf(event)).some((id) => id && !shown.has(id));
}

function Line({
  event,
  showsChain,
  story,
  locale,
}: StoryProps & { event: PaymentEvent; showsChain: boolean }): ReactNode {
  const t = consoleTranslator(locale);
  const { subject, sentence, code } = eventText(event, story.payment, locale);
  const { at } = event;
  const { timeZone } = story.merchant;
  return (
    <li className={`${styles.event} ${MARKS[event.type] ?? ''}`}>
      <p>
        {subject && <strong>{subject}: </strong>}
        {sentence} {code && <code dir="ltr">{code}</code>}
      </p>
      <p className={styles.when}>
        <time dateTime={at.toISOString()}>
          <bdi>{formatTime(at, 'date', locale, timeZone)}</bdi> · {formatTime(at, 'seconds', locale, timeZone)}
        </time>
        {' · '}
        {t(`timeline.actor.${event.actor}`)}
      </p>
      {showsChain && <Facts ids={chainOf(event)} locale={locale} />}
    </li>
  );
}

export function Timeline({ story, locale }: StoryProps): ReactNode {
  const t = consoleTranslator(locale);
  const { events, nextCursor, isFirstPage } = story.timeline;
  const path = `/console/payments/${story.payment.id}`;
  return (
    <Panel title={t('timeline.title')} note={t('timeline.zone', { zone: isolateLtr(story.merchant.timeZone) })}>
      <ol id="timeline" className={styles.events}>
        {events.map((event, index) => (
          <Line
            key={event.id}
            event={event}
            showsChain={bringsNewId(event, events.slice(0, index))}
            story={story}
            locale={locale}
          />
        ))}
      </ol>
      <Pager
        links={[
          [t('timeline.first'), isFirstPage ? null : `${path}#timeline`],
          [t('timeline.later'), nextCursor && `${path}?after=${nextCursor}#timeline`],
        ]}
      />
    </Panel>
  );
}
