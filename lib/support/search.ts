import { email } from '@/lib/contract/requests';
import { normalizeDigits } from '@/lib/domain/digits';
import { parseReference, REFERENCE_LENGTH } from '@/lib/domain/reference';
import type { Database } from '@/lib/store/database';
import { holdsCardNumber } from './card-numbers';
import { findCase } from './cases';
import { nearReferences, type Slip } from './near-references';
import { listSummaries, type PaymentSummary } from './payment-summaries';
import { PHONE_ENDING_DIGITS, type PhoneSpellings, phoneSpellings } from './phone-spellings';
import { readSpokenDigits } from './spoken-digits';

/** Room for the longest idempotency key, 255 characters, and whatever was pasted around it. */
export const MAX_QUERY_CHARS = 300;
export const MAX_MATCHES = 20;
/** Fewer digits after a leading zero are more likely part of a reference than a phone number. */
const LOCAL_PHONE = /^0\d{8,}$/;
const OWN_ID = /^(pay|op|req|lt)_[\da-f]+$/i;

export type Refusal = 'empty' | 'too_much_text' | 'card_number';

/** Why nothing was found. The first four speak of the text as a reference. */
export type Miss =
  'unknown_reference' | 'mistyped' | 'too_short' | 'too_long' | 'unknown_email' | 'unknown_phone' | 'no_match';

export interface Matches {
  payments: PaymentSummary[];
  more: boolean;
}

export type SearchResult =
  | { kind: 'refused'; reason: Refusal }
  | ({ kind: 'found' } & Matches)
  | { kind: 'missed'; reason: Miss; digitCount: number; near: (PaymentSummary & { slip?: Slip })[] };

/** Everything that the text might be. */
interface Readings {
  terms: string[];
  digits: string;
  email: string | undefined;
  phone: PhoneSpellings | null;
}

function readingsOf(text: string): Readings {
  const plain = normalizeDigits(text).trim();
  const digits = readSpokenDigits(text) ?? '';
  // An order id may be stored in any script, so the text is tried as typed and as it was probably meant.
  const terms = [text, plain, plain.replace(/^#\s*/, ''), digits, OWN_ID.test(plain) ? plain.toLowerCase() : ''];
  // A mail program copies an address as "Name <address>" or as "mailto:address".
  const address = /<(.+)>$/.exec(plain)?.[1] ?? plain.replace(/^mailto:/i, '');
  return {
    terms: [...new Set(terms.filter(Boolean))],
    digits,
    email: email.safeParse(address).data,
    phone: phoneSpellings(plain) ?? phoneSpellings(digits),
  };
}

// Asked apart, so that each uses its own index. A reversal or a dispute has a provider's id, and no operation.
const MATCHING_IDS = [
  'id FROM payments WHERE id = ANY ($1) OR reference = ANY ($1) OR order_id = ANY ($1)',
  'payment_id FROM operations WHERE id = ANY ($1) OR provider_id = ANY ($1) OR bank_reference = ANY ($1)',
  'payment_id FROM ledger_transfers WHERE id = ANY ($1) OR provider_id = ANY ($1)',
  'payment_id FROM idempotency_keys WHERE key = ANY ($1)',
  'payment_id FROM events WHERE request_id = ANY ($1) AND may_begin_request(type, actor, detail)',
  `id FROM payments WHERE customer_email = $2 ORDER BY id DESC LIMIT ${MAX_MATCHES + 1}`,
  `id FROM payments WHERE right(customer_phone, ${PHONE_ENDING_DIGITS}) = $3 AND customer_phone ~ $4`,
].map((part) => `(SELECT ${part})`);

/** The newest of the payments whose ids `sql` selects. */
export async function newestMatches(database: Database, sql: string, values: unknown[]): Promise<Matches> {
  // Materialised, or the planner might walk the payments from the newest in the hope of meeting these.
  const newest = `WITH matches (id) AS MATERIALIZED (${sql})
    SELECT DISTINCT id FROM matches WHERE id IS NOT NULL ORDER BY id DESC LIMIT ${MAX_MATCHES + 1}`;
  const ids = (await database.pool.query<{ id: string }>(newest, values)).rows.map(({ id }) => id);
  const payments = ids.length > 0 ? await listSummaries(database, { id: { in: ids } }, MAX_MATCHES) : [];
  return { payments, more: ids.length > MAX_MATCHES };
}

function whyMissed({ digits, email, phone }: Readings, hasNear: boolean): Miss {
  if (email) return 'unknown_email';
  const { kind } = parseReference(digits);
  if (kind === 'valid' && !phone?.hasPlus) return 'unknown_reference';
  if (phone?.hasPlus || (phone && LOCAL_PHONE.test(digits) && !hasNear)) return 'unknown_phone';
  if (kind === 'wrong_length') return digits.length < REFERENCE_LENGTH ? 'too_short' : 'too_long';
  return kind === 'mistyped' ? 'mistyped' : 'no_match';
}

async function explainMiss(database: Database, readings: Readings): Promise<SearchResult> {
  const slips = nearReferences(readings.phone?.hasPlus ? '' : readings.digits);
  const payments = await listSummaries(database, { reference: { in: [...slips.keys()] } }, MAX_MATCHES);
  const near = payments.map((payment) => ({ ...payment, slip: slips.get(payment.reference) }));
  return { kind: 'missed', reason: whyMissed(readings, near.length > 0), digitCount: readings.digits.length, near };
}

/** Finds payments by any id in their chain, the bank's reference, an email or a phone number; or a case by its id. */
export async function searchPayments(
  database: Database,
  query: string,
): Promise<SearchResult | { kind: 'case'; id: string }> {
  if (query.length > MAX_QUERY_CHARS) return { kind: 'refused', reason: 'too_much_text' };
  // PostgreSQL's text cannot hold a NUL, and no id holds any control character.
  const text = query.replace(/\p{Cc}/gu, ' ').trim();
  if (!normalizeDigits(text).trim()) return { kind: 'refused', reason: 'empty' };

  const readings = readingsOf(text);
  const { terms, digits, email, phone } = readings;
  // Before any query, because a database may log the values of a slow or failed statement.
  // One German mobile number in ten would pass for a card's, were it not for its plus.
  if (!phone?.hasPlus && (holdsCardNumber(text) || holdsCardNumber(digits)))
    return { kind: 'refused', reason: 'card_number' };

  const named = await findCase(database, normalizeDigits(text).trim());
  if (named) return { kind: 'case', id: named.id };

  const matches = await newestMatches(database, MATCHING_IDS.join(' UNION ALL '), [
    terms,
    email,
    phone?.ending,
    phone?.pattern,
  ]);
  return matches.payments.length > 0 ? { kind: 'found', ...matches } : explainMiss(database, readings);
}
