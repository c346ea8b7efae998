'use server';

import { textField } from '@/app/_shared/forms';
import { chosenLocale } from '@/app/_shared/language';
import { requirePermission } from '@/app/console/access';
import { erasureRequest, MAX_ERASED } from '@/lib/contract/erasure';
import type { Locale } from '@/lib/domain/locale';
import { erasureTranslator } from '@/lib/i18n/messages/erasure';
import { database } from '@/lib/store/database';
import { erase, findErasable } from '@/lib/support/erasure';
import { byOperator } from '@/lib/support/operator-request';
import { word } from '../../query';
import { showMatches } from './matches';
import { PATH, type Step, WAYS } from './ways';

async function find(form: FormData, locale: Locale): Promise<Step> {
  const t = erasureTranslator(locale);
  const way = WAYS.find((known) => known === form.get('by')) ?? 'email';
  const { data: request } = erasureRequest.safeParse({ [way]: textField(form, 'value') });
  if (!request) return { error: t(`invalid.${way}`) };

  const matches = await findErasable(database(), request, word(form.get('merchant')));
  const count = matches.final.length + matches.inProgress.length;
  if (count === 0) return { message: t('find.none'), isProblem: true };
  return { message: t('find.some', { count }), matches: await showMatches(matches, locale) };
}

export async function submitErasure(form: FormData): Promise<Step> {
  const operator = await requirePermission('customers.erase', PATH);
  const locale = await chosenLocale();
  if (!form.has('payments')) return find(form, locale);

  const ids = (textField(form, 'payments').match(/pay_\w+/g) ?? []).slice(0, MAX_ERASED);
  const t = erasureTranslator(locale);
  if (!form.has('confirmed')) return { message: t('found.unconfirmed'), isProblem: true, isUnconfirmed: true };
  const cause = byOperator();
  return { message: t('erased', { count: (await erase(database(), ids, { cause, operator })).length }) };
}
