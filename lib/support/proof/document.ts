import { html, raw } from 'hono/html';
import type { EventType } from '@/lib/domain/event';
import type { LedgerAccount } from '@/lib/domain/ledger';
import { MINUTE_MS } from '@/lib/domain/limits';
import type { Locale } from '@/lib/domain/locale';
import { isIdWithheld, type Operation } from '@/lib/domain/payment';
import { groupReference } from '@/lib/domain/reference';
import { amountText } from '@/lib/i18n/amount-text';
import { directionOf } from '@/lib/i18n/locale';
import { merchantName } from '@/lib/i18n/merchant-name';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { deskTranslator } from '@/lib/i18n/messages/desk';
import type { proofEn } from '@/lib/i18n/messages/desk/proof-en';
import type { StoredEvent } from '@/lib/store/timeline';
import { providerSum } from '../deciding-text';
import { eventText, operationName } from '../event-text';
import { CHECKS, type Proof } from './proof';
import { SEARCH_MARGIN_MS } from './provider-account';

/** Whatever else goes into the template is escaped. */
type Markup = ReturnType<typeof html>;
type Cell = Markup | string | null;
type Words = typeof proofEn;

const STYLE = `
  body { max-width: 68rem; margin: 2rem auto; padding: 0 1rem; color: #17211f; font: 15px/1.6 system-ui, Tahoma, sans-serif }
  h1 { margin: 0; font-size: 1.5rem } h2 { margin: 2rem 0 0; font-size: 1.125rem } p { margin: .25rem 0 }
  .about, th { color: #56625f }
  .verdict { margin: 1.5rem 0; padding: 1rem 1.25rem; border: 2px solid #14693a; border-radius: .5rem; background: #e3f4e9 }
  .verdict h2 { margin: 0; font-size: 1.375rem }
  .not_proven, .returned { border-color: #7a4b00; background: #fdf2d9 }
  table { width: 100%; margin-top: .5rem; border-collapse: collapse; font-size: .875rem }
  th, td { padding: .4rem .5rem; border-bottom: 1px solid #e2e1da; text-align: start; vertical-align: top; overflow-wrap: anywhere }
  th { font-weight: 600 } tr { break-inside: avoid } code { font: .75rem ui-monospace, Menlo, Consolas, monospace }
  @media (min-width: 60rem) { .stamp { white-space: nowrap } }`;

/** The first thing that a request leaves on the timeline, and what that makes of it. */
const REQUESTS: Partial<Record<EventType, keyof Words['request']>> = {
  'payment.created': 'first',
  'payment.close_requested': 'first',
  'operation.started': 'first',
  'operation.queued': 'first',
  'operation.failed': 'first',
  'request.replayed': 'replayed',
  'request.refused': 'refused',
};
const SENDS: readonly EventType[] = ['operation.started', 'operation.sent', 'operation.resent'];

const code = (text: string | null): Cell => text && html`<code dir="ltr">${text}</code>`;
const time = (at: Date): Cell => html`<span class="stamp">${code(at.toISOString())}</span>`;

function section(
  name: keyof Words['section'],
  columns: (keyof Words['column'])[],
  rows: Cell[][],
  locale: Locale,
): Markup {
  const t = deskTranslator(locale);
  const head = columns.map((column) => html`<th scope="col">${t(`proof.column.${column}`)}</th>`);
  const body = rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`);
  const table = html`<table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table>`;
  return html`<section aria-labelledby="${name}"><h2 id="${name}">${t(`proof.section.${name}.title`)}</h2>
    <p class="about">${t(`proof.section.${name}.about`, { minutes: String(SEARCH_MARGIN_MS / MINUTE_MS) })}</p>
    ${rows.length > 0 ? table : html`<p>${t('proof.none')}</p>`}</section>`;
}

function requestRows({ events }: Proof, locale: Locale): Cell[][] {
  const [t, words] = [deskTranslator(locale), consoleTranslator(locale)];
  const keysSeen = new Set<string>();
  const refusedBy = new Set(events.filter(({ type }) => type === 'request.refused').map(({ requestId }) => requestId));
  return events.flatMap(({ type, at, actor, requestId, idempotencyKey }) => {
    const result = REQUESTS[type];
    if (!result || !idempotencyKey || (result !== 'replayed' && keysSeen.has(idempotencyKey))) return [];
    keysSeen.add(idempotencyKey);
    const said = t(`proof.request.${refusedBy.has(requestId) ? 'refused' : result}`);
    return [[time(at), words(`timeline.actor.${actor}`), code(requestId), code(idempotencyKey), said]];
  });
}

function sendRow({ payment, events, provider }: Proof, operation: Operation, locale: Locale): Cell[] {
  const [t, words] = [deskTranslator(locale), consoleTranslator(locale)];
  const { id, kind, number, amount, status, providerKey, providerId } = operation;
  const own = events.filter(({ operationId }) => operationId === id);
  const sends = own.filter(({ type }) => SENDS.includes(type)).map(({ at }) => html`<div>${time(at)}</div>`);
  const isOutside = own.some(({ type }) => type === 'operation.observed');
  const unsent = t(isOutside ? 'proof.outside' : 'proof.unsent');
  // This document leaves the console, and with some providers either id leads to a 3-D Secure step that is withheld.
  const guarded = (text: string | null): Cell =>
    isIdWithheld(operation, provider.traits) ? t('proof.withheld') : code(text);
  return [
    html`${operationName(kind, number, words)}<br>${amountText(amount, payment, locale)}`,
    sends.length > 0 ? guarded(providerKey) : null,
    sends.length > 0 ? html`${sends}` : unsent,
    words(status === 'succeeded' ? 'operationStatus.succeeded' : `status.${status}`),
    guarded(providerId),
  ];
}

function eventRow({ payment }: Proof, event: StoredEvent, locale: Locale): Cell[] {
  const { subject, sentence, code: reason } = eventText(event, payment, locale);
  return [time(event.at), html`${subject && `${subject}: `}${sentence} ${code(reason)}`, code(event.requestId)];
}

function sections(proof: Proof, locale: Locale): Markup[] {
  const [t, words] = [deskTranslator(locale), consoleTranslator(locale)];
  const { payment, holds, atProvider, transfers, events } = proof;
  const checks = CHECKS.map((name) => [
    t(`proof.check.${name}`),
    holds[name] ? t('proof.holds') : html`<strong>${t('proof.fails')}</strong>`,
  ]);
  const sends = payment.operations.map((operation) => sendRow(proof, operation, locale));
  const movements = atProvider.movements.map((movement) => [
    time(movement.at),
    t(`movement.${movement.kind}`),
    providerSum(movement, locale),
    code(movement.providerId),
  ]);
  const ledger = transfers.map(({ id, recordedAt, debit, credit, amount, providerId }) => [
    time(recordedAt),
    ...[debit, credit].map((account) => words(`account.${account as LedgerAccount}`)),
    amountText(amount, payment, locale),
    code(providerId),
    code(id),
  ]);
  const timeline = events.map((event) => eventRow(proof, event, locale));
  return [
    section('checks', ['check', 'result'], checks, locale),
    section('requests', ['time', 'from', 'requestId', 'key', 'result'], requestRows(proof, locale), locale),
    section('sends', ['operation', 'providerKey', 'sends', 'result', 'providerId'], sends, locale),
    section(
      atProvider.isWhole ? 'movements' : 'someMovements',
      ['time', 'movement', 'amount', 'providerId'],
      movements,
      locale,
    ),
    section('ledger', ['time', 'debit', 'credit', 'amount', 'providerId', 'ledgerId'], ledger, locale),
    section('timeline', ['time', 'event', 'requestId'], timeline, locale),
  ];
}

/** One file that loads and runs nothing, and holds neither the customer's details nor their link. */
export async function proofDocument(proof: Proof, madeBy: string, locale: Locale): Promise<string> {
  const [t, words] = [deskTranslator(locale), consoleTranslator(locale)];
  const { payment, merchant, provider, verdict, madeAt } = proof;
  const facts: [string, Cell][] = [
    [words('field.reference'), html`<bdi dir="ltr">${groupReference(payment.reference)}</bdi>`],
    [words('field.paymentId'), code(payment.id)],
    [words('field.merchant'), html`<bdi>${merchantName(merchant, locale)}</bdi>`],
    [words('field.order'), code(payment.orderId)],
    [words('field.amount'), amountText(payment.amount, payment, locale)],
    [words('field.status'), words(`status.${payment.status}`)],
    [words('field.provider'), provider.name],
    [t('proof.madeAt'), time(madeAt)],
    [t('proof.madeBy'), code(madeBy)],
  ];
  const amount = amountText(payment.amountCaptured, payment, locale);
  const page =
    await html`<!doctype html><html lang="${locale}" dir="${directionOf(locale)}"><head><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${t('proof.title')} ${payment.reference}</title><style>${raw(STYLE)}</style></head><body><main>
    <h1>${t('proof.title')}</h1><p class="about">${t('proof.about')}</p>
    <div class="verdict ${verdict}"><h2>${t(`proof.verdict.${verdict}.title`)}</h2>
    <p>${t(`proof.verdict.${verdict}.detail`, { amount })}</p></div>
    <table><tbody>${facts.map(([label, value]) => value && html`<tr><th scope="row">${label}</th><td>${value}</td></tr>`)}</tbody></table>
    ${sections(proof, locale)}</main></body></html>`;
  return String(page);
}
