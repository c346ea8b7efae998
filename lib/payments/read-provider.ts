import type { Reading } from '@/lib/domain/hand-decision';
import type { Outcome } from '@/lib/domain/outcome';
import { chargeOf, operationById, type Payment } from '@/lib/domain/payment';
import { callProvider } from './call-provider';
import { TIMED_OUT, withDeadline } from './deadline';
import type { Engine } from './engine';

/** What became of a charge, by the provider's id for it. Nothing is written. */
export async function inspectCharge(engine: Engine, providerAccountId: string, providerId: string): Promise<Outcome> {
  const { gate, traits, adapter } = await engine.accounts.get(providerAccountId);
  return gate.pass(false, () =>
    withDeadline(traits.deadlineMs, TIMED_OUT, (signal) => adapter.inspect({ providerId }, signal)),
  );
}

/** The provider's present word on an operation, not acted on. A charge whose closing is committed is closed once more. */
export async function readProvider(engine: Engine, payment: Payment, operationId: string): Promise<Reading> {
  const operation = operationById(payment, operationId);
  const call = operation.closing ? 'close' : 'lookup';
  const { revision, outcome } = await callProvider(engine, payment, { kind: call, operationId });
  const named = operation.kind === 'charge' && 'providerId' in outcome ? outcome.providerId : undefined;
  const providerId = chargeOf(payment, operation).providerId ?? named;
  const inspected = providerId ? await inspectCharge(engine, payment.providerAccountId, providerId) : null;
  return { revision, call, outcome, activity: inspected?.kind === 'activity' ? inspected : null };
}
