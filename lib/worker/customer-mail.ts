import { asNote, BY_WORKER } from '@/lib/domain/decision';
import { eventOf } from '@/lib/domain/event';
import { renderNotice } from '@/lib/notify/notice';
import { noticeMail } from '@/lib/notify/notice-mail';
import type { Engine } from '@/lib/payments/engine';
import { isNoticeSent } from '@/lib/store/timeline';

export async function mailCustomer(engine: Engine, { eventId }: { eventId: string }): Promise<void> {
  const { paymentId, notice: kind, operationId, data } = await engine.store.readMerchantEvent(eventId);
  if (!kind) throw new Error(`Event ${eventId} is no notice`);
  if (await isNoticeSent(engine.database, paymentId, eventId)) return;

  const notice = await renderNotice(engine, { paymentId, notice: kind, operationId, amount: data.amount });
  const to = notice.payment.customerEmail;
  if (!to || notice.isStale) return engine.log.info({ paymentId, eventId }, 'notice is out of date, and not mailed');

  const delivery = await engine.mailer.send(noticeMail(eventId, to, notice));
  const detail = { notice: kind, event: eventId };
  const note =
    delivery.kind === 'sent'
      ? eventOf(paymentId, 'notice.sent', detail, BY_WORKER, engine.now())
      : eventOf(paymentId, 'notice.refused', { ...detail, code: delivery.code }, BY_WORKER, engine.now());
  await engine.store.commit(asNote({ ...note, operationId }));
}
