import type { TimelineEventResource } from '@/lib/contract/resources';
import type { EventType } from '@/lib/domain/event';
import type { Locale } from '@/lib/domain/locale';
import type { Payment } from '@/lib/domain/payment';
import type { PaymentStatus } from '@/lib/domain/status';
import { eventText } from '@/lib/support/event-text';
import { readTimeline } from '../marra';
import { type Movement, readCharges, readHits } from './sandbox';

export interface Line {
  id: string;
  /** Since the first attempt began. Null before that. */
  afterMs: number | null;
  sentence: string;
  code: string | null;
  tone: 'neutral' | 'pending' | 'warning' | 'success';
  /** How many times in a row it happened. */
  count: number;
}

export interface Observation {
  status: PaymentStatus;
  lines: Line[];
  charges: Movement[];
  /** For each of the fault's rules at the provider. Empty once the fault has ended. */
  hits: number[];
}

const TONES: Partial<Record<EventType, Line['tone']>> = {
  'operation.answered': 'warning',
  'operation.failed': 'warning',
  'operation.resent': 'pending',
  'operation.succeeded': 'success',
  'request.replayed': 'pending',
  'webhook.received': 'pending',
};

function linesOf(events: TimelineEventResource[], payment: Payment, locale: Locale): Line[] {
  const startedAt = payment.operations[0]?.createdAt.getTime() ?? Number.POSITIVE_INFINITY;
  const lines: Line[] = [];
  for (const { id, at, detail, ...event } of events) {
    const type = event.type as EventType;
    const { sentence, code } = eventText({ type, detail }, payment, locale);
    const afterMs = Date.parse(at) - startedAt;
    const last = lines.at(-1);
    if (last?.sentence === sentence) last.count += 1;
    else
      lines.push({
        id,
        afterMs: afterMs < 0 ? null : afterMs,
        sentence,
        code,
        tone: TONES[type] ?? 'neutral',
        count: 1,
      });
  }
  return lines;
}

/** What Marra says through its API, beside what the provider says. Null if either does not answer. */
export async function observe(payment: Payment, locale: Locale): Promise<Observation | null> {
  const { id, reference, status } = payment;
  const [events, charges, hits] = await Promise.all([readTimeline(id), readCharges(reference), readHits(reference)]);
  if (events === 'unreachable' || !charges || !hits) return null;
  return { status, lines: linesOf(events, payment, locale), charges, hits };
}
