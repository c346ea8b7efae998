import type { NoticeKind } from '@/lib/domain/announcement';
import { operationsOf, type Payment } from '@/lib/domain/payment';
import { isUnresolved } from '@/lib/domain/status';
import { type NoticeEvent, renderNotice } from '@/lib/notify/notice';
import { reload } from '@/lib/payments/change';
import { resendEvent } from '@/lib/payments/deliveries';
import type { Engine } from '@/lib/payments/engine';
import { replayDeadLetters } from '@/lib/store/dead-letters';
import { MERCHANT_WEBHOOK } from '@/lib/store/queues';
import { acknowledgementOf } from './acknowledgement';
import { type Asked, askProvider } from './case-work';
import { OPEN_LETTER } from './dead-letters';
import { changeAsOperator, type OperatorRequest, onceAsOperator } from './operator-request';
import type { Operator } from './sessions';
import { logAhead } from './staff-log';
import { type ReasonProblem, readReason } from './written';

/** An earlier attempt may have taken money late, which is what a caller who was "charged twice" has seen. */
const MAX_ATTEMPTS_ASKED = 5;
/** Of each kind on one payment, so that the console cannot be used to flood a mailbox or a server. */
export const MAX_RESENDS = 10;
/** The latest that are looked through for one that is still true. */
const MAX_NOTICES_READ = 10;

type Seen = Pick<OperatorRequest, 'version' | 'by'>;

/** `repeat` is the second half of a double click. */
export type Resent = 'resent' | 'repeat' | 'changed' | 'too_many_resends';

export async function askAboutPayment(engine: Engine, payment: Payment): Promise<Asked | 'nothing_sent'> {
  const attempts = operationsOf(payment, 'charge').filter(({ sends }) => sends > 0);
  if (attempts.length === 0) return 'nothing_sent';
  const answers = await Promise.all(
    attempts
      .slice(-MAX_ATTEMPTS_ASKED)
      .map(({ id }) => askProvider(engine, { paymentId: payment.id, operationId: id })),
  );
  if (answers.includes('unreachable')) return 'unreachable';
  const { operations } = await reload(engine, payment.id);
  if (operations.some(({ status }) => isUnresolved(status))) return 'still_unknown';
  return answers.includes('news') ? 'news' : 'no_news';
}

/** The last thing that the customer was told and that is still so. */
export async function latestTrueNotice(engine: Engine, { id: paymentId }: Payment): Promise<NoticeEvent | null> {
  const events = await engine.database.prisma.merchantEvent.findMany({
    where: { paymentId, notice: { not: null } },
    orderBy: { sequence: 'desc' },
    take: MAX_NOTICES_READ,
  });
  for (const { notice, operationId, data } of events) {
    const event = { paymentId, notice: notice as NoticeKind, operationId, amount: (data as { amount: number }).amount };
    if (!(await renderNotice(engine, event)).isStale) return event;
  }
  return null;
}

async function isSpent(
  { database }: Engine,
  { id }: Payment,
  type: 'notice.resent' | 'webhook.resent',
): Promise<boolean> {
  return (await database.prisma.event.count({ where: { paymentId: id, type } })) >= MAX_RESENDS;
}

export async function resendNotice(engine: Engine, payment: Payment, seen: Seen): Promise<Resent | 'no_notice'> {
  const latest = payment.customerEmail && (await latestTrueNotice(engine, payment));
  if (!latest) return 'no_notice';
  if (await isSpent(engine, payment, 'notice.resent')) return 'too_many_resends';
  const request = { ...seen, name: 'notice', loggedAs: 'payment.receipt_resent' } as const;
  const recorded = await onceAsOperator(engine, payment, request, { type: 'resend_notice', ...latest });
  if (!recorded) return 'changed';
  return recorded.isReplay ? 'repeat' : 'resent';
}

/** A delivery that died is replayed, so that its dead letter closes too. */
export async function resendResult(engine: Engine, payment: Payment, seen: Seen): Promise<Resent | 'no_receiver'> {
  const { database } = engine;
  const { event, receivers } = await acknowledgementOf(engine, payment);
  const endpointIds = receivers.filter(({ host }) => host).map(({ endpointId }) => endpointId);
  if (!event || endpointIds.length === 0) return 'no_receiver';
  if (await isSpent(engine, payment, 'webhook.resent')) return 'too_many_resends';
  const action = { type: 'resend_result', event: event.id, eventType: event.type } as const;
  const request = { ...seen, name: 'result', loggedAs: 'payment.result_resent' } as const;
  const recorded = await onceAsOperator(engine, payment, request, action);
  if (!recorded) return 'changed';
  if (recorded.isReplay) return 'repeat';

  const ofEvent = {
    paymentId: payment.id,
    queue: MERCHANT_WEBHOOK.name,
    data: { path: ['eventId'], equals: event.id },
  };
  const dead = await database.prisma.deadLetter.findMany({ where: { ...ofEvent, ...OPEN_LETTER } });
  await replayDeadLetters(database, { ids: dead.map(({ id }) => id) }, engine.now());
  for (const id of endpointIds.filter((id) => !dead.some(({ groupId }) => groupId === id))) {
    await resendEvent(engine, { id, merchantId: payment.merchantId }, event.id);
  }
  return 'resent';
}

/** Whoever opens it owns it. What they wrote is its first note. */
export async function openInquiry(
  engine: Engine,
  payment: Payment,
  by: Operator,
  typed: string,
): Promise<'opened' | 'inquiry_open' | 'too_many_cases' | ReasonProblem> {
  const text = readReason(typed);
  if (typeof text === 'string') return text;
  const { id: paymentId, merchantId } = payment;
  const action = { type: 'open_case', owner: by.email } as const;
  const { refusal, changes } = await changeAsOperator(
    engine,
    payment,
    action,
    // A case's id is not settled until it is committed.
    ({ cases }) =>
      logAhead(engine.database, by, 'case.opened', { paymentId, merchantId, subject: cases[0]?.subject ?? paymentId }),
    ({ cases }) => ({ paymentId, caseId: cases[0]?.id, kind: 'inquiry', author: by.email, body: text.resolution }),
  );
  if (changes?.cases[0]) return 'opened';
  return refusal ? 'too_many_cases' : 'inquiry_open';
}
