import { DAY_MS, MINUTE_MS } from '@/lib/domain/limits';
import { after } from '@/lib/domain/schedule';
import { type Alert, alertMail, alertMessage, alertOf } from '@/lib/notify/alert-message';
import { postWebhook } from '@/lib/notify/post-webhook';
import type { Engine } from '@/lib/payments/engine';
import { describeError } from '@/lib/platform/log';
import {
  type AlertChannel,
  claimAlertChannels,
  countAlertItems,
  recordAlertFailed,
  recordAlertSent,
  stageAlerts,
  WEBHOOK_CHANNEL,
} from '@/lib/store/alerts';
import type { DueWork } from './claim-loop';

/** After an alert, a channel hears nothing for this long, and then all that is new at once. */
export const ALERT_INTERVAL_MS = 5 * MINUTE_MS;
export const FIRST_ALERT_RETRY_MS = 30_000;
const MAX_RETRY_MS = 15 * MINUTE_MS;
/** Longer than any alert takes. If its worker dies, another sends it after this. */
const LEASE_MS = 2 * MINUTE_MS;
/** How long a dead channel is kept a list of what it missed. */
const MAX_BACKLOG_MS = 3 * DAY_MS;
const WEBHOOK_TIMEOUT_MS = 15_000;
const MAX_EXAMPLES = 5;

async function deliver(engine: Engine, channel: string, alert: Alert): Promise<void> {
  const { alertWebhook } = engine;
  if (channel === WEBHOOK_CHANNEL && alertWebhook) {
    // Unlike a merchant's endpoint, this address is the installation's own, and may be on its network.
    const destination = { url: alertWebhook.url, secrets: [alertWebhook.secret], isPublicOnly: false };
    const failure = await postWebhook(destination, alertMessage(alert), AbortSignal.timeout(WEBHOOK_TIMEOUT_MS));
    if (failure) throw new Error(`The alert webhook failed (${failure})`);
    return;
  }
  const delivery = await engine.mailer.send(alertMail(alert, channel));
  if (delivery.kind === 'refused') throw new Error(`The owner's address was refused (${delivery.code})`);
}

async function sendAlert(engine: Engine, { id: channel, failures }: AlertChannel): Promise<void> {
  const { database, log } = engine;
  const inMs = (ms: number): Date => after(engine.now(), ms);
  const alert = alertOf(
    channel,
    await countAlertItems(database, channel, MAX_EXAMPLES),
    engine.publicUrl,
    engine.now(),
  );
  const fields = { alertId: alert.id, by: channel === WEBHOOK_CHANNEL ? 'webhook' : 'mail', ...alert.counts };
  try {
    await deliver(engine, channel, alert);
  } catch (error) {
    log.error({ ...fields, error: describeError(error) }, 'alert was not sent');
    const dueAt = inMs(Math.min(FIRST_ALERT_RETRY_MS * 2 ** failures, MAX_RETRY_MS));
    return recordAlertFailed(database, channel, { dueAt, forgetBefore: inMs(-MAX_BACKLOG_MS) });
  }
  await recordAlertSent(database, channel, engine.now(), inMs(ALERT_INTERVAL_MS));
  log.info(fields, 'alert sent');
}

/** Alerts are not jobs, so one that fails makes no dead letter to raise yet another. */
export const dueAlerts: DueWork<AlertChannel> = {
  name: 'alerts',
  idleMs: 5_000,
  maxRunning: 20,
  async claim(engine, limit): Promise<AlertChannel[]> {
    const hasWebhook = engine.alertWebhook !== null;
    await stageAlerts(engine.database, hasWebhook, engine.now());
    const now = engine.now();
    return claimAlertChannels(engine.database, { now, until: after(now, LEASE_MS), limit, hasWebhook });
  },
  handle: sendAlert,
};
