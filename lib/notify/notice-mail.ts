import { liveCharge } from '@/lib/domain/payment';
import { groupReference } from '@/lib/domain/reference';
import { formatTime, isolateLtr } from '@/lib/i18n/format';
import { merchantName } from '@/lib/i18n/merchant-name';
import { checkoutTranslator } from '@/lib/i18n/messages/checkout';
import { noticeTranslator } from '@/lib/i18n/messages/notices';
import { inline, inlineMoney, noticeWording, oneLine } from '@/lib/i18n/notice-text';
import { brandName } from '@/lib/ui/card/parse';
import { type Letter, letterHtml, letterText, type Row } from './letter';
import type { Mail } from './mailer';
import type { Notice } from './notice';

function orderRows({ payment, facts, locale }: Notice): Row[] {
  const [t, checkout] = [noticeTranslator(locale), checkoutTranslator(locale)];
  const money = (amount: number): string => inlineMoney(amount, payment.currency, locale);
  const rows: Row[] = payment.items.map(({ name, quantity, unitAmount }) => ({
    label: t('mail.item', { name: inline(name, locale), quantity: String(quantity) }),
    value: money(quantity * unitAmount),
  }));
  if (rows.length === 0 && payment.description) {
    rows.push({ label: inline(payment.description, locale), value: money(payment.amount) });
  }
  // After a partial capture, what was paid is less than the order.
  if (facts.amount !== payment.amount) rows.push({ label: checkout('page.total'), value: money(payment.amount) });
  return [...rows, { label: t('mail.paid'), value: money(facts.amount), isTotal: true }];
}

function chargeRows({ payment, merchant, locale }: Notice): Row[] {
  const t = checkoutTranslator(locale);
  const { brand, last4, bankReference } = liveCharge(payment) ?? {};
  const paidAt = payment.operations.find(
    ({ kind, status }) => (kind === 'charge' || kind === 'capture') && status === 'succeeded',
  )?.resolvedAt;
  const ltr = (text: string): string => inline(text, locale, isolateLtr);
  return [
    last4 && { label: t('receipt.card'), value: ltr(`${brandName(brand ?? '')} •••• ${last4}`) },
    paidAt && {
      label: t('receipt.date'),
      value: inline(formatTime(paidAt, 'dateTime', locale, merchant.timeZone), locale),
    },
    bankReference && { label: t('receipt.bankReference'), value: ltr(bankReference) },
  ].filter((row): row is Row => Boolean(row));
}

export function noticeMail(eventId: string, to: string, notice: Notice): Mail {
  const { facts, locale, merchant, subject } = notice;
  const checkout = checkoutTranslator(locale);
  const { headline, body } = noticeWording(facts, locale);
  const senderName = oneLine(merchantName(merchant, locale));
  const ltr = (text: string): string => inline(text, locale, isolateLtr);
  const reference = { label: checkout('page.reference'), value: ltr(groupReference(facts.reference)) };
  const contacts = [merchant.supportEmail, merchant.supportPhone].filter((contact) => contact !== null);
  const letter: Letter = {
    locale,
    sender: senderName,
    headline,
    body,
    tables: facts.kind === 'receipt' ? [orderRows(notice), [reference, ...chargeRows(notice)]] : [[reference]],
    links: [{ label: noticeTranslator(locale)('mail.open'), url: facts.statusUrl }],
    footer: [checkout.markup('page.help', { merchant: () => inline(senderName, locale) }), ...contacts.map(ltr)],
  };
  return {
    id: eventId,
    senderName,
    to,
    replyTo: merchant.supportEmail,
    subject,
    text: letterText(letter),
    html: letterHtml(subject, [letter]),
    paymentId: notice.payment.id,
  };
}
