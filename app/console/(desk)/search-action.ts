'use server';

import { redirect } from 'next/navigation';
import { textField } from '@/app/_shared/forms';
import { chosenLocale } from '@/app/_shared/language';
import { type FindingTranslator, findingTranslator } from '@/lib/i18n/messages/finding';
import { database } from '@/lib/store/database';
import { resemblesCardNumber } from '@/lib/support/card-numbers';
import { MAX_QUERY_CHARS, searchPayments } from '@/lib/support/search';
import { cardAnswer, type SearchAnswer, textAnswer } from '@/lib/support/search-answer';
import { type CardProblems, type CardQuery, searchByCard } from '@/lib/support/search-by-card';
import { requirePermission } from '../access';

/** What was typed goes back into its fields, to be corrected. */
export type SearchState =
  (SearchAnswer & { isFound: boolean; query?: string; card?: { typed: CardQuery; problems?: CardProblems } }) | null;

async function byText(form: FormData, t: FindingTranslator): Promise<SearchState> {
  const query = textField(form, 'query');
  const result = await searchPayments(database(), query);
  if (result.kind === 'case') redirect(`/console/cases/${result.id}`);
  const [first, second] = result.kind === 'found' ? result.payments : [];
  if (first && !second) redirect(`/console/payments/${first.id}`);
  const isKept = result.kind !== 'refused' && !resemblesCardNumber(query);
  return { ...textAnswer(result, t), isFound: result.kind === 'found', query: isKept ? query : '' };
}

/** Many cards end alike, so even a single match is shown for the caller to confirm, and is not opened. */
async function byCard(form: FormData, t: FindingTranslator): Promise<SearchState> {
  const typed = (name: keyof CardQuery): string => {
    const text = textField(form, name);
    return text.length > MAX_QUERY_CHARS || resemblesCardNumber(text) ? '' : text;
  };
  const query = { last4: typed('last4'), amount: typed('amount'), date: typed('date') };
  const result = await searchByCard(database(), query);
  const card = { typed: query, problems: result.kind === 'invalid' ? result.problems : undefined };
  return { ...cardAnswer(result, t), isFound: result.kind === 'found', card };
}

export async function submitSearch(_previous: SearchState, form: FormData): Promise<SearchState> {
  await requirePermission('payments.read');
  const t = findingTranslator(await chosenLocale());
  return form.has('last4') ? byCard(form, t) : byText(form, t);
}
