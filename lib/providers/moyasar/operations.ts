import { createHash } from 'node:crypto';
import type { Outcome } from '@/lib/domain/outcome';
import type { OperationRequest } from '@/lib/providers/port';
import { APPLE_PAY, paymentTokenOf } from './card-form/apple-pay-source';
import type { Client, Refusal, Reply, Trouble } from './client';
import { type Owner, outcomeOf } from './outcomes';
import { hasKnownStatus, type MoyasarPayment, movementsOf, paymentSchema } from './payment';

/** Well inside a call's deadline, so that a read which hangs is not taken for a refund which may have left. */
const READ_FIRST_DEADLINE_MS = 4_000;
/** The types of 400 that are known to mean "this did not run". */
const NOT_RUN = ['invalid_request_error', 'invalid_request', 'validation_error'];

type Charge = NonNullable<OperationRequest['charge']>;

/** A version 4 UUID that nobody can guess without the operation's key. It becomes the payment's id. */
export function givenIdOf(key: string): string {
  const hex = createHash('sha256').update(`given_id:${key}`).digest('hex');
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
}

function paymentIdOf({ kind, key, chargeProviderId }: OperationRequest): string {
  if (kind === 'charge') return givenIdOf(key);
  if (!chargeProviderId) throw new Error(`A ${kind} needs the id of its charge`);
  return chargeProviderId;
}

function sourceOf({ source, method, capture }: Charge): object {
  const manual = capture === 'manual';
  if (method === APPLE_PAY) return { type: 'applepay', token: paymentTokenOf(source), manual };
  // Without `3ds`, a token that was saved earlier is charged at once, and could never be closed.
  return { type: 'token', token: source, '3ds': true, manual };
}

function creationOf({ key, reference, amount, currency }: OperationRequest, charge: Charge): object {
  return {
    given_id: givenIdOf(key),
    amount,
    currency,
    // Whoever learns the id can read these with the publishable key, so the merchant's own description stays here.
    description: reference,
    metadata: { reference, capture: charge.capture },
    callback_url: charge.returnUrl,
    apply_coupon: false,
    source: sourceOf(charge),
  };
}

function isDuplicate({ type, words }: Refusal): boolean {
  return type === 'used_given_id' || /already created/i.test(words);
}

/** Charges, captures, voids and refunds, each of which is read off the one payment that it acts on. */
export class Operations {
  constructor(
    private readonly client: Client,
    private readonly owner: Owner,
    private readonly takesApplePay: boolean,
  ) {}

  /** Asks nothing. With its id committed before it is sent, a payment is never a stranger to a webhook or the audit. */
  async prepare({ key, charge }: OperationRequest): Promise<Outcome> {
    if (charge?.method === APPLE_PAY && !this.takesApplePay) return { kind: 'rejected', reason: 'request' };
    return { kind: 'prepared', providerId: givenIdOf(key) };
  }

  async send(request: OperationRequest, signal: AbortSignal): Promise<Outcome> {
    const { kind, amount, charge } = request;
    if (charge) return this.post(request, '/payments', creationOf(request, charge), signal);
    const obstacle = await this.obstacleTo(request, signal);
    if (obstacle) return obstacle;
    return this.post(
      request,
      `${pathOf(paymentIdOf(request))}/${kind}`,
      kind === 'void' ? undefined : { amount },
      signal,
    );
  }

  async lookup(request: OperationRequest, signal: AbortSignal): Promise<Outcome> {
    const reply = await this.fetch(paymentIdOf(request), signal);
    return reply.kind === 'ok' ? outcomeOf(reply.body, request, this.owner) : reply;
  }

  /** Moyasar cancels nothing but a hold. A card payment whose 3-D Secure step nobody has can never run all the same. */
  async close(request: OperationRequest, signal: AbortSignal): Promise<Outcome> {
    const closed = { kind: 'closed', holdPossible: false } as const;
    // A wallet may be charged with no such step, so once it has been sent only Moyasar can end it.
    const isWithheld = request.charge?.method === APPLE_PAY ? request.providerId === null : !request.actionReleased;
    const outcome = await this.lookup(request, signal);
    switch (outcome.kind) {
      case 'authorized':
        return this.post(request, `${pathOf(outcome.providerId)}/void`, undefined, signal);
      case 'requires_action': {
        const { providerId, instrument } = outcome;
        return { ...(isWithheld ? closed : { kind: 'in_progress' }), providerId, instrument };
      }
      case 'absent':
        return isWithheld ? closed : outcome;
      default:
        return outcome;
    }
  }

  async inspect(providerId: string | null, signal: AbortSignal): Promise<Outcome> {
    if (!providerId) return { kind: 'absent' };
    const reply = await this.fetch(providerId, signal);
    if (reply.kind !== 'ok') return reply;
    if (!hasKnownStatus(reply.body)) return { kind: 'unknown', reason: 'unknown_status' };
    return { kind: 'activity', movements: movementsOf(reply.body), disputes: [] };
  }

  /**
   * These calls have no key, so the payment is read first. A void would also undo a capture made in the dashboard,
   * and our refund could not be told from one made there.
   */
  private async obstacleTo(request: OperationRequest, signal: AbortSignal): Promise<Outcome | null> {
    const deadline = AbortSignal.timeout(READ_FIRST_DEADLINE_MS);
    // Inside AbortSignal.any, Node 20 collects a timeout that has no listener of its own, and it never fires.
    deadline.addEventListener('abort', () => undefined);
    const promptly = AbortSignal.any([signal, deadline]);
    const reply = await this.fetch(paymentIdOf(request), promptly);
    if (reply.kind === 'absent') return { kind: 'not_sent', reason: 'payment_not_found' };
    const found = reply.kind === 'ok' ? outcomeOf(reply.body, request, this.owner) : reply;
    if (found.kind === 'unknown') return { kind: 'not_sent', reason: found.reason };
    const isRefundSpent = request.kind === 'refund' && (found.kind === 'succeeded' || request.refundedBefore > 0);
    if (isRefundSpent) return { kind: 'rejected', reason: 'request' };
    return found.kind === 'absent' ? null : found;
  }

  private async post(
    request: OperationRequest,
    path: string,
    body: object | undefined,
    signal: AbortSignal,
  ): Promise<Outcome> {
    const reply: Reply<MoyasarPayment> = await this.client.post(path, body, schemaFor(paymentIdOf(request)), signal);
    if (reply.kind === 'ok') return outcomeOf(reply.body, request, this.owner);
    if (reply.kind === 'absent') return { kind: 'rejected', reason: request.charge ? 'source' : 'request' };
    // The engine answers `unknown` with a lookup of its own.
    return reply.kind === 'refused' ? this.afterRefusal(request, reply, signal) : reply;
  }

  /** A refusal is believed only if the payment shows no trace of what was refused. */
  private async afterRefusal(request: OperationRequest, refusal: Refusal, signal: AbortSignal): Promise<Outcome> {
    const found = await this.lookup(request, signal);
    // It is the read that went nowhere, and the engine would take these for the fate of the send.
    if (found.kind === 'not_sent' || found.kind === 'rejected') return { kind: 'unknown', reason: 'http_400' };
    if (found.kind !== 'absent') return found;
    if (isDuplicate(refusal)) return { kind: 'in_progress', providerId: paymentIdOf(request) };
    if (!NOT_RUN.includes(refusal.type)) return { kind: 'unknown', reason: 'http_400' };
    return { kind: 'rejected', reason: request.charge && /token|source/i.test(refusal.words) ? 'source' : 'request' };
  }

  private fetch(id: string, signal: AbortSignal): Promise<{ kind: 'ok'; body: MoyasarPayment } | Trouble> {
    return this.client.get(pathOf(id), schemaFor(id), signal);
  }
}

function pathOf(paymentId: string): string {
  return `/payments/${encodeURIComponent(paymentId)}`;
}

/** A reply about any other payment is no answer. */
function schemaFor(paymentId: string): typeof paymentSchema {
  return paymentSchema.refine(({ id }) => id === paymentId);
}
