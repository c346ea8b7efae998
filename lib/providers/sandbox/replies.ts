import { z } from 'zod';
import type { FailureCode } from '@/lib/domain/failure';
import type { Instrument, Outcome } from '@/lib/domain/outcome';
import { parseJson } from '@/lib/providers/json';
import type { OperationRequest } from '@/lib/providers/port';
import type { HttpReply } from '@/lib/providers/transport';

export type Call = 'send' | 'lookup' | 'close';

const common = z.object({
  id: z.string().min(1),
  kind: z.string(),
  key: z.string(),
  account: z.string(),
  mode: z.enum(['sandbox', 'live']),
  card: z.object({ brand: z.string(), last4: z.string().regex(/^\d{4}$/) }).optional(),
  bank_reference: z.string().optional(),
});

const operationSchema = z.discriminatedUnion('status', [
  common.extend({
    status: z.enum(['succeeded', 'authorized']),
    amount: z.int(),
    amount_captured: z.int().optional(),
    currency: z.string(),
  }),
  common.extend({ status: z.literal('declined'), decline_code: z.string() }),
  common.extend({ status: z.literal('requires_action'), action_url: z.url({ protocol: /^https?$/ }) }),
  common.extend({ status: z.enum(['processing', 'closed']) }),
]);

type Operation = z.infer<typeof operationSchema>;

const errorSchema = z.object({ error: z.object({ code: z.string() }) });

/** Any other reason for declining a charge, a stolen card among them, is `card_declined`. */
const CHARGE_DECLINES: readonly FailureCode[] = [
  'insufficient_funds',
  'expired_card',
  'incorrect_cvc',
  'authentication_failed',
];

/** By status and code together, since a bare status may be the word of a proxy on the way. */
const REJECTIONS = new Map<string, Extract<Outcome, { kind: 'rejected' }>['reason']>([
  ['400 invalid_source', 'source'],
  ['400 invalid_request', 'request'],
  ['400 unknown_charge', 'request'],
  ['413 body_too_large', 'request'],
  ['401 invalid_key', 'credentials'],
]);

export function interpretReply(call: Call, request: OperationRequest, { status, text }: HttpReply): Outcome {
  const body = parseJson(text);
  if (status !== 200) return interpretError(call, status, body);
  const { data: operation } = operationSchema.safeParse(body);
  if (!operation) return { kind: 'unknown', reason: 'unreadable_reply' };
  const isOurs = operation.key === request.key && operation.kind === request.kind;
  return isOurs ? interpretOperation(operation) : { kind: 'unknown', reason: 'reply_about_another_operation' };
}

export function interpretError(call: Call | 'inspect', status: number, body: unknown): Outcome {
  const refusal = `${status} ${errorSchema.safeParse(body).data?.error.code}`;
  if (call === 'lookup' && refusal === '404 unknown_key') return { kind: 'absent' };
  if (call === 'inspect' && refusal === '404 unknown_charge') return { kind: 'absent' };
  const reason = REJECTIONS.get(refusal);
  return reason ? { kind: 'rejected', reason } : { kind: 'unknown', reason: `http_${status}` };
}

function interpretOperation(operation: Operation): Outcome {
  const recorded = { providerId: operation.id, instrument: instrumentOf(operation) };
  switch (operation.status) {
    case 'succeeded':
    case 'authorized': {
      const { status, currency, account, mode } = operation;
      // After a partial capture, a charge has taken less than it asked for.
      const amount = status === 'succeeded' ? (operation.amount_captured ?? operation.amount) : operation.amount;
      return { kind: status, evidence: { amount, currency, account, mode }, ...recorded };
    }
    case 'declined':
      return { kind: 'declined', code: failureCodeOf(operation), holdPossible: false, ...recorded };
    case 'requires_action':
      return { kind: 'requires_action', action: { type: 'redirect', url: operation.action_url }, ...recorded };
    case 'processing':
      return { kind: 'in_progress', ...recorded };
    case 'closed':
      // Only a charge that the bank approved has its reference, and so had a hold.
      return { kind: 'closed', holdPossible: operation.bank_reference !== undefined, ...recorded };
  }
}

function instrumentOf({ card, bank_reference }: Operation): Instrument | undefined {
  return card && { ...card, bankReference: bank_reference ?? null };
}

function failureCodeOf({ kind, decline_code }: Extract<Operation, { status: 'declined' }>): FailureCode {
  if (kind !== 'charge') return 'provider_rejected';
  return CHARGE_DECLINES.find((code) => code === decline_code) ?? 'card_declined';
}
