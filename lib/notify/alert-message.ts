import { hash } from 'node:crypto';
import type { CaseKind } from '@/lib/domain/case';
import { MINUTE_MS } from '@/lib/domain/limits';
import type { Locale } from '@/lib/domain/locale';
import { groupReference } from '@/lib/domain/reference';
import { isolateLtr } from '@/lib/i18n/format';
import { noticeTranslator } from '@/lib/i18n/messages/notices';
import { inline } from '@/lib/i18n/notice-text';
import type { AlertSource, AlertSummary } from '@/lib/store/alerts';
import { type Letter, letterHtml, letterText } from './letter';
import type { Mail } from './mailer';

const SENDER = 'Marra';
/** Enough to tell apart those that have no payment, and so no reference. */
const ID_END_CHARACTERS = 8;
const MINUTES_IN_HOUR = 60;
const CONSOLE_PATHS: Record<AlertSource, string> = { case: '/console/cases', dead_letter: '/console/dead-letters' };

export interface Alert extends AlertSummary {
  /** A retry that has nothing to add keeps its id. */
  id: string;
  counts: Record<AlertSource, number>;
  oldestAgeMs: number;
  publicUrl: string;
  at: Date;
}

export function alertOf(channel: string, summary: AlertSummary, publicUrl: string, at: Date): Alert {
  const counts = { case: 0, dead_letter: 0 };
  for (const { source, count } of summary.groups) counts[source] += count;
  const oldestAgeMs = Math.max(0, ...summary.groups.map(({ oldestAt }) => at.getTime() - oldestAt.getTime()));
  const id = `alert_${hash('sha256', JSON.stringify([channel, summary])).slice(0, 32)}`;
  return { ...summary, id, counts, oldestAgeMs, publicUrl, at };
}

function exampleUrl({ publicUrl }: Alert, { source, id }: AlertSummary['examples'][number]): string {
  return `${publicUrl}${CONSOLE_PATHS[source]}${source === 'case' ? `/${id}` : ''}`;
}

function alertLetter(alert: Alert, locale: Locale): Letter {
  const t = noticeTranslator(locale);
  const ltr = (text: string): string => inline(text, locale, isolateLtr);
  const nameOf = ({ source, kind }: { source: AlertSource; kind: string }): string =>
    source === 'case' ? t(`alert.kinds.${kind as CaseKind}`) : t('alert.queue', { queue: ltr(kind) });
  const minutes = Math.floor(alert.oldestAgeMs / MINUTE_MS);
  const hours = Math.floor(minutes / MINUTES_IN_HOUR);
  const age = hours > 0 ? t('alert.hours', { count: hours }) : t('alert.minutes', { count: minutes });
  const { case: cases, dead_letter: deadLetters } = alert.counts;
  return {
    locale,
    sender: SENDER,
    headline: t('alert.headline'),
    body: t('alert.body', { case: String(cases), dead_letter: String(deadLetters), age }),
    tables: [
      alert.groups.map((group) => ({ label: nameOf(group), value: String(group.count) })),
      alert.examples.map((example) => ({
        label: nameOf(example),
        value: ltr(example.reference ? groupReference(example.reference) : `…${example.id.slice(-ID_END_CHARACTERS)}`),
        url: exampleUrl(alert, example),
      })),
    ],
    links: [...new Set(alert.groups.map(({ source }) => source))].map((source) => ({
      label: t(`alert.open.${source}`),
      url: `${alert.publicUrl}${CONSOLE_PATHS[source]}`,
    })),
    footer: [],
  };
}

/** An operator has no language on record, so the mail is in both. */
export function alertMail(alert: Alert, to: string): Mail {
  const letters: [Letter, Letter] = [alertLetter(alert, 'en'), alertLetter(alert, 'ar')];
  const subject = letters.map(({ locale }) => noticeTranslator(locale)('alert.subject', alert.counts)).join(' · ');
  const text = letters.map(letterText).join('\n\n\n');
  const html = letterHtml(subject, letters);
  return { id: alert.id, senderName: SENDER, to, replyTo: null, subject, text, html, paymentId: null };
}

/** Chat tools show `text`, and a program reads `data`. */
export function alertMessage(alert: Alert): { id: string; [field: string]: unknown } {
  return {
    id: alert.id,
    type: 'alert',
    timestamp: alert.at,
    text: letterText(alertLetter(alert, 'en')),
    data: {
      cases: alert.counts.case,
      dead_letters: alert.counts.dead_letter,
      groups: alert.groups.map(({ oldestAt, ...group }) => ({ ...group, oldest_at: oldestAt })),
      examples: alert.examples.map((example) => ({ ...example, url: exampleUrl(alert, example) })),
    },
  };
}
