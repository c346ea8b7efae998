import type { Adjustment } from '@/lib/domain/adjustment';
import type { NoticeKind } from '@/lib/domain/announcement';
import type { CaseKind } from '@/lib/domain/case';
import type { EventDetails, EventType, PaymentEvent } from '@/lib/domain/event';
import type { HandOutcome } from '@/lib/domain/hand-decision';
import type { MovementKind } from '@/lib/domain/ledger';
import type { Locale } from '@/lib/domain/locale';
import type { Dispute, OperationKind } from '@/lib/domain/outcome';
import type { Payment } from '@/lib/domain/payment';
import type { PaymentStatus } from '@/lib/domain/status';
import { amountText } from '@/lib/i18n/amount-text';
import { isolateLtr } from '@/lib/i18n/format';
import { type ConsoleTranslator, consoleTranslator } from '@/lib/i18n/messages/console';

type Call = 'prepare' | 'send' | 'lookup' | 'close';
type Unsettled = 'unknown' | 'absent' | 'rejected' | 'not_sent';

interface Wording {
  t: ConsoleTranslator;
  money(amount: number): string;
}

const EFFECTS = { charge: 'taken', capture: 'taken', refund: 'refunded', void: 'released' } as const;
const UNSETTLED: readonly string[] = ['unknown', 'absent', 'rejected', 'not_sent'] satisfies Unsettled[];

function answered({ call, outcome }: EventDetails['operation.answered'], { t }: Wording): string {
  // Any other outcome that settles nothing, such as a hold on its way to a capture, is work in progress.
  const answer = UNSETTLED.includes(outcome) ? (outcome as Unsettled) : 'in_progress';
  return `${t(`timeline.call.${call as Call}`)} ${t(`timeline.answer.${answer}`)}`;
}

/** Says how a result was learned, if that was not the reply to the request itself. */
function learnedBy(call: string, sentence: string, t: ConsoleTranslator): string {
  return call === 'send' ? sentence : `${t(`timeline.call.${call as Call}`)} ${sentence}`;
}

const SENTENCES: { [Type in EventType]: (detail: EventDetails[Type], wording: Wording) => string } = {
  'payment.created': ({ amount }, { t, money }) => t('timeline.created', { amount: money(amount) }),
  'payment.status_changed': ({ from, to }, { t }) =>
    t('timeline.statusChanged', { from: t(`status.${from as PaymentStatus}`), to: t(`status.${to as PaymentStatus}`) }),
  'payment.close_requested': ({ as }, { t }) => t('timeline.closeRequested', { as }),
  'payment.erased': (_, { t }) => t('timeline.erased'),
  'operation.started': ({ amount }, { t, money }) => t('timeline.started', { amount: money(amount) }),
  'operation.queued': ({ amount }, { t, money }) => t('timeline.queued', { amount: money(amount) }),
  'operation.sent': (_, { t }) => t('timeline.sent'),
  'operation.recovered': (_, { t }) => t('timeline.recovered'),
  'operation.prepared': (_, { t }) => t('timeline.prepared'),
  'operation.resent': ({ send }, { t }) => t('timeline.resent', { send: String(send) }),
  'operation.answered': answered,
  'operation.action_required': (_, { t }) => t('timeline.actionRequired'),
  'operation.action_released': (_, { t }) => t('timeline.actionReleased'),
  'operation.closing': (_, { t }) => t('timeline.closing'),
  'operation.mismatched': ({ fields }, { t }) => t('timeline.mismatched', { fields: isolateLtr(fields) }),
  'operation.authorized': ({ call, amount }, { t, money }) =>
    learnedBy(call, t('timeline.authorized', { amount: money(amount) }), t),
  'operation.succeeded': ({ kind, call, amount }, { t, money }) =>
    learnedBy(call, t(`timeline.succeeded.${EFFECTS[kind as OperationKind]}`, { amount: money(amount) }), t),
  'operation.failed': ({ code }, { t }) =>
    t(code === 'refund_returned' ? 'timeline.refundReturned' : 'timeline.failed'),
  'operation.decided': ({ as }, { t }) => t(`timeline.decided.${as as HandOutcome}`),
  'operation.observed': ({ kind, amount }, { t, money }) =>
    t(`timeline.observed.${EFFECTS[kind as OperationKind]}`, { amount: money(amount) }),
  'operation.late_money': ({ held, amount }, { t, money }) =>
    t(`timeline.lateMoney.${held ? 'held' : 'taken'}`, { amount: money(amount) }),
  'money.moved': ({ movement, amount }, { t, money }) =>
    t(`timeline.moved.${movement as MovementKind}`, { amount: money(amount) }),
  'dispute.changed': ({ status, amount }, { t, money }) =>
    t(`timeline.dispute.${status as Dispute['status']}`, { amount: money(amount) }),
  'case.opened': ({ kind }, { t }) => t('timeline.caseOpened', { kind: t(`caseKind.${kind as CaseKind}`) }),
  'case.adjusted': ({ direction, amount }, { t, money }) =>
    t(`adjustment.booked.${direction as Adjustment['direction']}`, { amount: money(amount) }),
  'case.resolved': ({ kind }, { t }) => t('timeline.caseResolved', { kind: t(`caseKind.${kind as CaseKind}`) }),
  'notice.requested': (_, { t }) => t('timeline.noticeRequested'),
  'notice.sent': ({ notice }, { t }) =>
    t('timeline.noticeSent', { notice: t(`timeline.notice.${notice as NoticeKind}`) }),
  'notice.refused': ({ notice }, { t }) =>
    t('timeline.noticeRefused', { notice: t(`timeline.notice.${notice as NoticeKind}`) }),
  'notice.resent': ({ notice }, { t }) =>
    t('timeline.noticeResent', { notice: t(`timeline.notice.${notice as NoticeKind}`) }),
  'webhook.resent': ({ type }, { t }) => t('timeline.webhook.resent', { type: isolateLtr(type) }),
  'webhook.received': ({ type }, { t }) => t('timeline.webhookReceived', { type: isolateLtr(type) }),
  'webhook.delivered': ({ type }, { t }) => t('timeline.webhook.delivered', { type: isolateLtr(type) }),
  'webhook.failed': ({ type }, { t }) => t('timeline.webhook.failed', { type: isolateLtr(type) }),
  'webhook.abandoned': ({ type }, { t }) => t('timeline.webhook.abandoned', { type: isolateLtr(type) }),
  'request.replayed': (_, { t }) => t('timeline.replayed'),
  'request.refused': (_, { t }) => t('timeline.refused'),
};

export interface EventText {
  /** The operation that the sentence is about, such as "Attempt 2". */
  subject: string | null;
  sentence: string;
  /** The stable code or technical reason, as the API and the logs spell it. */
  code: string | null;
}

export function operationName(kind: OperationKind, number: number, t: ConsoleTranslator): string {
  return t(`operation.${kind}`, { number: String(number) });
}

export function eventText(
  { type, detail }: Pick<PaymentEvent, 'type' | 'detail'>,
  payment: Pick<Payment, 'currency'>,
  locale: Locale,
): EventText {
  const t = consoleTranslator(locale);
  const sentence = SENTENCES[type] as (detail: PaymentEvent['detail'], wording: Wording) => string;
  const code = detail.code ?? detail.reason;
  return {
    subject: type.startsWith('operation.')
      ? operationName(detail.kind as OperationKind, Number(detail.number), t)
      : null,
    sentence: sentence(detail, { t, money: (amount) => amountText(amount, payment, locale) }),
    code: code ? String(code) : null,
  };
}
