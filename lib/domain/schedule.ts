import { CHARGE_WINDOW_MS, HOUR_MS, LATE_WATCH_MS, MAX_OPERATIONS, MINUTE_MS, SECOND_MS } from './limits';
import type { Traits } from './outcome';
import { heldCharge, type Operation, operationsOf, type Payment } from './payment';
import { isFinal } from './status';

/** A call that has been silent for this many times its provider's usual is looked up beside, in case only its reply is lost. */
const SILENT_CALL = { timesUsual: 3, leastMs: 400, mostMs: 1_250 };
const RESEND_GAP_MS = { first: 250, most: 2 * HOUR_MS };
/** Someone may be watching a young operation. An old one is only kept in sight. */
const YOUNG_MS = 30 * MINUTE_MS;
const CHECK_GAP_MS = { least: 200, mostWhileYoung: 15 * SECOND_MS, most: HOUR_MS };
/** A hold is released with this share of its life spent, which leaves time for retries. */
const HOLD_LIFE_USED = 0.9;
const VOID_RETRY_MS = HOUR_MS;
/** A failure is looked at again after about a minute, and then at about six times its age: about seven lookups in all. */
const LATE_WATCH = { firstMs: 2 * MINUTE_MS, growth: 8 };

export function after(time: Date, ms: number): Date {
  return new Date(time.getTime() + Math.round(ms));
}

/** Between half of `ms` and all of it. The operation's random key is the seed, which keeps this pure. */
function jittered(ms: number, operation: Operation, salt: number): number {
  const spread = (Math.imul(Number.parseInt(operation.providerKey.slice(0, 8), 16) ^ salt, 0x9e3779b1) >>> 0) / 2 ** 32;
  return ms * (0.5 + spread / 2);
}

/** When an unresolved charge stops being resent, or stops waiting for its customer. */
export function closeAt(charge: Operation): Date {
  return charge.actionDeadline ?? after(charge.createdAt, CHARGE_WINDOW_MS);
}

export function resendAt(operation: Operation): Date {
  const backoffMs = Math.min(RESEND_GAP_MS.first * 2 ** (operation.sends - 1), RESEND_GAP_MS.most);
  return after(operation.sendEndsAt, jittered(backoffMs, operation, operation.sends));
}

/** The next check of an operation that is being called about now. It also covers a crash during the call. */
export function checkDuringCall(now: Date, usualSendMs = Number.POSITIVE_INFINITY): Date {
  const { timesUsual, leastMs, mostMs } = SILENT_CALL;
  return after(now, Math.min(Math.max(usualSendMs * timesUsual, leastMs), mostMs));
}

/** Checks slow down with the operation's age, but never sleep through a resend or a deadline. */
export function nextCheck(operation: Operation, now: Date): Date {
  const ageMs = now.getTime() - operation.createdAt.getTime();
  const gapMs =
    ageMs < YOUNG_MS ? Math.min(ageMs / 4, CHECK_GAP_MS.mostWhileYoung) : Math.min(ageMs / 20, CHECK_GAP_MS.most);
  const routine = after(now, jittered(Math.max(gapMs, CHECK_GAP_MS.least), operation, now.getTime()));
  const appointments = [
    ...(operation.lastOutcome === 'absent' ? [resendAt(operation)] : []),
    ...(operation.kind === 'charge' ? [closeAt(operation)] : []),
  ];
  return appointments.reduce((soonest, time) => (time > now && time < soonest ? time : soonest), routine);
}

/** Null once the watch is over, and for a failure that never reached the provider. */
export function nextLateCheck(failed: Operation, now: Date): Date | null {
  if (failed.sends === 0 || !failed.resolvedAt) return null;
  const ageMs = now.getTime() - failed.resolvedAt.getTime();
  if (ageMs >= LATE_WATCH_MS) return null;
  const nextAgeMs = jittered(Math.max(ageMs * LATE_WATCH.growth, LATE_WATCH.firstMs), failed, ageMs);
  return after(failed.resolvedAt, Math.min(nextAgeMs, LATE_WATCH_MS));
}

/** When a payment that is left alone expires. With a hold, that is shortly before the bank would drop it. */
export function lapsesAt(payment: Payment, traits: Traits): Date | null {
  if (isFinal(payment.status) || payment.closeAs) return null;
  const hold = heldCharge(payment);
  if (!hold) return payment.expiresAt;

  const voids = operationsOf(payment, 'void');
  if (voids.length >= MAX_OPERATIONS.void) return null;
  const releaseAt = after(hold.createdAt, traits.holdLifetimeMs * HOLD_LIFE_USED);
  const refusedAt = voids.at(-1)?.resolvedAt;
  return refusedAt && after(refusedAt, VOID_RETRY_MS) > releaseAt ? after(refusedAt, VOID_RETRY_MS) : releaseAt;
}
