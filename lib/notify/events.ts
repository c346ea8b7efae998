import type { EventResource, NoticeResource } from '@/lib/contract/events';
import type { MerchantEvent } from '@/lib/store/merchant-events';
import { type NoticeSources, renderNotice } from './notice';

/** Joined to the event as it leaves, so that no stored event holds personal data. */
async function noticeOf(sources: NoticeSources, event: MerchantEvent): Promise<NoticeResource | null> {
  const { paymentId, notice: kind, operationId, data } = event;
  if (!kind) return null;
  const notice = await renderNotice(sources, { paymentId, notice: kind, operationId, amount: data.amount });
  const { locale, payment, isStale, subject, text } = notice;
  return {
    kind,
    locale,
    customer: { email: payment.customerEmail, phone: payment.customerPhone },
    subject: isStale ? null : subject,
    text: isStale ? null : text,
  };
}

export async function presentMerchantEvent(sources: NoticeSources, event: MerchantEvent): Promise<EventResource> {
  const { id, type, createdAt, data } = event;
  return { id, type, timestamp: createdAt.toISOString(), data: { ...data, notice: await noticeOf(sources, event) } };
}
