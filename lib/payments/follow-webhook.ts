import { asNote, type Cause } from '@/lib/domain/decision';
import { eventOf } from '@/lib/domain/event';
import { operationById } from '@/lib/domain/payment';
import type { FoundCharge } from '@/lib/store/find-charge';
import type { WebhookJob, WebhookRow } from '@/lib/store/provider-webhooks';
import { reload } from './change';
import type { Engine } from './engine';
import { inspectCharge } from './read-provider';
import { changeAndFollow } from './resolve';
import { openUnknownMoneyCase } from './unknown-money';

/** Nearly every event is this: the provider has told us the same itself, so asking it again would only spend its rate limit. */
function isOldNews(webhook: WebhookJob, charge: FoundCharge): boolean {
  return webhook.saysOnlyPaid === true && charge.hasTakenMoney;
}

/** Stores an authentic event once, with a job unless it is about no charge or is old news. */
export async function acceptWebhook(engine: Engine, row: WebhookRow, webhook: WebhookJob | null): Promise<void> {
  const { store } = engine;
  const charge = webhook?.saysOnlyPaid && (await store.findCharge(webhook.providerAccountId, webhook.charge));
  if (!charge || !isOldNews(webhook, charge)) await store.storeWebhook(row, webhook);
  else if (await store.storeWebhook({ paymentId: charge.paymentId, ...row }, null)) {
    await engine.background(noteOnTimeline(engine, webhook, charge));
  }
}

/** An event only says which charge to ask about. What changes is decided by the provider's answer. */
export async function followWebhook(engine: Engine, webhook: WebhookJob): Promise<void> {
  const { store } = engine;
  const charge = await store.findCharge(webhook.providerAccountId, webhook.charge);
  if (!charge) return askAboutStranger(engine, webhook);
  if (!(await store.isWebhookMatched(webhook))) {
    await noteOnTimeline(engine, webhook, charge);
    await store.matchWebhook(webhook, charge.paymentId);
  }
  if (isOldNews(webhook, charge)) return;

  const cause = causeOf(webhook);
  const { paymentId, operationId } = charge;
  const check = { type: 'check', operationId } as const;
  const before = await reload(engine, paymentId);
  await changeAndFollow(engine, before, check, cause);
  if (operationById(before, operationId).amountTaken > 0) return;

  // That check asked only whether the charge took money. The event may be about what became of the money since.
  const after = await reload(engine, paymentId);
  if (operationById(after, operationId).amountTaken > 0) await changeAndFollow(engine, after, check, cause);
}

function causeOf({ requestId }: WebhookJob): Cause {
  return { actor: 'provider', requestId };
}

async function noteOnTimeline(engine: Engine, webhook: WebhookJob, charge: FoundCharge): Promise<void> {
  const { paymentId, operationId } = charge;
  const detail = { event: webhook.eventId, type: webhook.type };
  const note = eventOf(paymentId, 'webhook.received', detail, causeOf(webhook), engine.now());
  const result = await engine.store.commit(
    asNote({ ...note, operationId, providerId: webhook.charge.chargeProviderId }),
  );
  if (result === 'lost') throw new Error('The note of the webhook was not written');
}

async function askAboutStranger(engine: Engine, { providerAccountId, charge }: WebhookJob): Promise<void> {
  const account = await engine.accounts.get(providerAccountId);
  if (account.shared) return;
  const outcome = await inspectCharge(engine, providerAccountId, charge.chargeProviderId);
  if (outcome.kind === 'absent') return;
  if (outcome.kind !== 'activity') throw new Error(`The provider did not say what the charge moved: ${outcome.kind}`);
  for (const movement of outcome.movements) await openUnknownMoneyCase(engine, account, movement);
}
