import { setTimeout as sleep } from 'node:timers/promises';
import type { AmountRule } from '@/lib/domain/amount-rules';
import { type Action, BY_WORKER } from '@/lib/domain/decision';
import type { Currency } from '@/lib/domain/money';
import { attemptNumbered, type Payment } from '@/lib/domain/payment';
import type { Account } from '@/lib/payments/accounts';
import { requestFor } from '@/lib/payments/call-provider';
import { reload } from '@/lib/payments/change';
import { createPayment } from '@/lib/payments/create-payment';
import type { Engine } from '@/lib/payments/engine';
import { type KeyedCause, onceOn, type Submitted } from '@/lib/payments/once';
import { changeAndFollow } from '@/lib/payments/resolve';
import { isDeclined } from '@/lib/payments/risk/declines';
import { newId } from '@/lib/platform/ids';
import type { Provider } from '@/lib/providers/port';
import { type Check, check, demand, skipped } from './check';

/** In minor units: above the least that any settlement currency is likely to ask. */
const LEAST_AMOUNT = 2_000;
const MAX_CHECKS = 10;
const CHECK_GAP_MS = 1_000;
const NEEDS_BROWSER = 'This provider cannot show it without a browser.';

type SourceKind = keyof Provider['trialSources'];

/** Runs against the provider's own sandbox, as ordinary payments, so that the books have all that moves. */
export async function tryProvider(engine: Engine, accountId: string): Promise<Check[]> {
  const account = await engine.accounts.get(accountId);
  demand(account.mode === 'sandbox', 'A trial is never run with live keys.');
  const trial = new Trial(engine, account);
  const step = async (name: string, needs: SourceKind, run: () => Promise<string>): Promise<Check> =>
    account.trialSources[needs] ? check(name, run) : skipped(name, NEEDS_BROWSER);
  // A charge that waits for 3-D Secure shows a replay as well as one that is paid.
  const replayed = account.trialSources.pays ? 'pays' : 'waits';
  return [
    await step('charge', 'pays', () => trial.charge()),
    account.traits.resendable.includes('charge')
      ? await step('replay', replayed, () => trial.replay(replayed))
      : skipped('replay', 'A charge is never sent to this provider twice.'),
    await step('decline', 'declines', () => trial.decline()),
    await step('close', 'waits', () => trial.close()),
    await step('refund', 'pays', () => trial.refund()),
  ];
}

function standing({ reference, operations }: Payment): string {
  const last = operations.at(-1);
  return `The ${last?.kind} of ${reference} is ${last?.status}${last?.failureCode ? ` (${last.failureCode})` : ''}.`;
}

class Trial {
  private readonly payments: Partial<Record<SourceKind, Promise<Payment>>> = {};
  /** A settled charge forgets its source, which a replay has to send again. */
  private readonly sources: Partial<Record<SourceKind, string>> = {};

  constructor(
    private readonly engine: Engine,
    private readonly account: Account,
  ) {}

  async charge(): Promise<string> {
    const payment = await this.payment('pays');
    demand(payment.status === 'succeeded', standing(payment));
    return standing(payment);
  }

  /** Goes around the engine, which would never send a settled charge again. */
  async replay(kind: SourceKind): Promise<string> {
    const payment = await this.payment(kind);
    const charge = attemptNumbered(payment, 1);
    demand(charge?.providerId && charge.status !== 'failed', standing(payment));
    const again = requestFor(payment, { ...charge, source: this.sources[kind] ?? null });
    const outcome = await this.account.adapter.send(again, this.deadline());
    const isSame = 'providerId' in outcome && outcome.providerId === charge.providerId;
    demand(isSame, `Sent again, ${payment.reference} did not come back as the same charge (${outcome.kind}).`);
    return `Sent again, ${payment.reference} came back as the same charge.`;
  }

  async decline(): Promise<string> {
    const payment = await this.payment('declines');
    const isByBank = payment.operations.some((charge) => isDeclined(charge) && charge.failureCode !== 'invalid_source');
    demand(isByBank, standing(payment));
    return standing(payment);
  }

  async close(): Promise<string> {
    const waiting = await this.payment('waits');
    demand(waiting.status === 'requires_action', standing(waiting));
    const payment = await this.request(waiting, { type: 'cancel' });
    demand(payment.status === 'canceled', standing(payment));
    return `${payment.reference} was closed at its 3-D Secure step.`;
  }

  async refund(): Promise<string> {
    const payment = await this.request(await this.payment('pays'), { type: 'refund', amount: null });
    demand(payment.amountRefunded === payment.amount, standing(payment));
    return standing(payment);
  }

  private payment(kind: SourceKind): Promise<Payment> {
    this.payments[kind] ??= this.create(kind);
    return this.payments[kind];
  }

  private async create(kind: SourceKind): Promise<Payment> {
    const { id, traits, trialSources } = this.account;
    const [currency, { min, step }] = Object.entries(traits.amounts)[0] as [Currency, AmountRule];
    const amount = Math.ceil(Math.max(min, LEAST_AMOUNT) / step) * step;
    this.sources[kind] = await trialSources[kind]?.(this.deadline());
    const request = { amount, currency, description: 'marra doctor', source: this.sources[kind] };
    return this.resolved(await createPayment(this.engine, id, request, this.cause()));
  }

  private async request({ id }: Payment, action: Action): Promise<Payment> {
    return this.resolved(await onceOn(this.engine, await reload(this.engine, id), this.cause(), action));
  }

  /** Does a worker's job for a while, since none may be running. */
  private async resolved(submitted: Submitted): Promise<Payment> {
    if (submitted.kind !== 'recorded') throw new Error(`Marra refused the request: ${submitted.code}`);
    let { payment } = submitted;
    for (let checks = 0; checks < MAX_CHECKS; checks++) {
      const unknown = payment.operations.find(({ status }) => status === 'processing' || status === 'verifying');
      if (!unknown) break;
      await sleep(CHECK_GAP_MS);
      const action = { type: 'check', operationId: unknown.id } as const;
      await changeAndFollow(this.engine, payment, action, BY_WORKER);
      payment = await reload(this.engine, payment.id);
    }
    return payment;
  }

  private cause(): KeyedCause {
    const key = { scope: this.account.merchantId, key: newId('doctor'), fingerprint: 'doctor' };
    return { actor: 'merchant', requestId: newId('req'), key };
  }

  private deadline(): AbortSignal {
    return AbortSignal.timeout(this.account.traits.deadlineMs);
  }
}
