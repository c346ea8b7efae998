import type { Changes, KeyRecord, Postponement, RequestKey } from '@/lib/domain/decision';
import type { PaymentEvent } from '@/lib/domain/event';
import type { Transfer } from '@/lib/domain/ledger';
import type { Operation, Payment } from '@/lib/domain/payment';
import type { ChargeHints } from '@/lib/providers/port';
import type { Claim } from '@/lib/store/claims';
import type { CommitResult } from '@/lib/store/commit';
import type { FoundCharge } from '@/lib/store/find-charge';
import type { PaymentSelector } from '@/lib/store/load';
import { type MerchantEvent, merchantEventsOf } from '@/lib/store/merchant-events';
import { breaksUniqueIndex, checkConstraints, isLive } from './constraints';

export interface Stored {
  payment: Payment;
  events: PaymentEvent[];
  transfers: Transfer[];
  merchantEvents: MerchantEvent[];
}

function upserted<Row extends { id: string }>(rows: Row[], written: Row[]): Row[] {
  return [...rows.filter((row) => !written.some(({ id }) => id === row.id)), ...written];
}

const compare = (a: string, b: string) => Number(a > b) - Number(a < b);

function inLoadOrder(a: Operation, b: Operation): number {
  return a.number - b.number || compare(a.chargeId ?? '', b.chargeId ?? '') || compare(a.kind, b.kind);
}

function earliest<Row>(due: Map<Row, number>, { now, limit }: Claim): Row[] {
  const rows = [...due].filter(([, at]) => at <= now.getTime()).sort(([, a], [, b]) => a - b);
  return rows.slice(0, limit).map(([row]) => row);
}

/** The `Store`, in memory and without waiting. No row is ever changed in place, so readers can share them. */
export class Tables {
  readonly payments = new Map<string, Stored>();
  /** When each operation's next check is, and when each payment lapses. */
  readonly due = { operations: new Map<string, number>(), payments: new Map<string, number>() };
  /** A payment by its token, its reference, or an operation's id here or at the provider. */
  private readonly named = new Map<string, Stored>();
  private readonly keys = new Map<string, KeyRecord>();
  private readonly liveOrders = new Map<string, string>();

  loadPayment(selector: PaymentSelector): Payment | null {
    const [name] = Object.values(selector);
    return ('id' in selector ? this.payments : this.named).get(name)?.payment ?? null;
  }

  findKey({ scope, key }: RequestKey): KeyRecord | null {
    return this.keys.get(`${scope} ${key}`) ?? null;
  }

  findOrderPayment({ merchantId, orderId }: { merchantId: string; orderId: string | null }): string | null {
    return this.liveOrders.get(`${merchantId} ${orderId}`) ?? null;
  }

  findCharge({ chargeProviderId, operationId, reference }: ChargeHints): FoundCharge | null {
    const chargesOf = (name = '') => this.named.get(name)?.payment.operations.filter(({ kind }) => kind === 'charge');
    const found =
      chargesOf(chargeProviderId)?.find(({ providerId }) => providerId === chargeProviderId) ??
      (operationId
        ? chargesOf(operationId)?.find(({ id, providerId }) => id === operationId && !providerId)
        : chargesOf(reference)?.findLast(({ sends, providerId }) => sends > 0 && !providerId));
    return found ? { paymentId: found.paymentId, operationId: found.id, hasTakenMoney: found.amountTaken > 0 } : null;
  }

  versionsOf(ids: string[]): { id: string; version: number }[] {
    return ids.flatMap((id) => {
      const version = this.loadPayment({ id })?.version;
      return version ? { id, version } : [];
    });
  }

  commit(changes: Changes): CommitResult {
    const { paymentId, payment, key } = changes;
    const stored = this.payments.get(paymentId);
    const before = stored?.payment;
    if (payment && before && before.version !== payment.version - 1) return 'lost';
    if (key && this.findKey(key)) return 'lost';

    const after = payment ? this.merged(payment, changes, before) : (before as Payment);
    if (payment) {
      checkConstraints(after, before);
      if (breaksUniqueIndex(after) || this.isTaken(after)) return 'lost';
    }
    const row = stored ?? { payment: after, events: [], transfers: [], merchantEvents: [] };
    row.events.push(...changes.events);
    row.transfers.push(...changes.transfers);
    row.merchantEvents.push(...merchantEventsOf(changes));
    if (key) this.keys.set(`${key.scope} ${key.key}`, key);
    if (payment) this.save(row, after);
    return 'committed';
  }

  claimOperations(claim: Claim): { paymentId: string; operationId: string }[] {
    return earliest(this.due.operations, claim).map((operationId) => ({
      operationId,
      paymentId: this.schedule(operationId, claim.until),
    }));
  }

  claimPayments(claim: Claim): { paymentId: string }[] {
    return earliest(this.due.payments, claim).map((paymentId) => {
      const row = this.payments.get(paymentId) as Stored;
      this.save(row, { ...row.payment, dueAt: claim.until });
      return { paymentId };
    });
  }

  postpone({ operationId, revision, until }: Postponement): void {
    const operation = this.loadPayment({ operationId })?.operations.find(({ id }) => id === operationId);
    if (operation?.revision === revision) this.schedule(operationId, until);
  }

  /** Of the payment's children, only those among the changes are written. */
  private merged(payment: Payment, { operations, cases, transfers }: Changes, before?: Payment): Payment {
    const booked = [...(before?.booked ?? []), ...transfers.map(({ cause, amount }) => ({ cause, amount }))];
    return {
      ...payment,
      operations: upserted(before?.operations ?? [], operations).sort(inLoadOrder),
      cases: upserted(before?.cases ?? [], cases).sort((a, b) => compare(a.id, b.id)),
      booked: booked.sort((a, b) => compare(a.cause, b.cause)),
    };
  }

  private isTaken(payment: Payment): boolean {
    const holders = [
      this.named.get(payment.reference)?.payment.id,
      this.named.get(payment.token)?.payment.id,
      isLive(payment) && this.findOrderPayment(payment),
    ];
    return holders.some((id) => id && id !== payment.id);
  }

  private schedule(operationId: string, nextCheckAt: Date | null): string {
    const row = this.named.get(operationId) as Stored;
    const operations = row.payment.operations.map((one) => (one.id === operationId ? { ...one, nextCheckAt } : one));
    const payment = { ...row.payment, operations };
    checkConstraints(payment, row.payment);
    this.save(row, payment);
    return payment.id;
  }

  private save(row: Stored, payment: Payment): void {
    const { id, token, reference, merchantId, orderId, dueAt } = payment;
    const index = (due: Map<string, number>, name: string, at: Date | null) =>
      at ? due.set(name, at.getTime()) : due.delete(name);
    row.payment = payment;
    this.payments.set(id, row);
    this.named.set(token, row).set(reference, row);
    index(this.due.payments, id, dueAt);
    for (const operation of payment.operations) {
      this.named.set(operation.id, row);
      if (operation.providerId) this.named.set(operation.providerId, row);
      index(this.due.operations, operation.id, operation.nextCheckAt);
    }
    if (orderId === null) return;
    if (isLive(payment)) this.liveOrders.set(`${merchantId} ${orderId}`, id);
    else if (this.findOrderPayment(payment) === id) this.liveOrders.delete(`${merchantId} ${orderId}`);
  }
}
