'use server';

import { refresh } from 'next/cache';
import { notFound } from 'next/navigation';
import { textField } from '@/app/_shared/forms';
import { chosenLocale } from '@/app/_shared/language';
import { requirePermission } from '@/app/console/access';
import type { ActionResult } from '@/app/console/action-form';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { database } from '@/lib/store/database';
import { findLetter } from '@/lib/support/dead-letters';
import { dismissLetters, openLetters, reassignLetters, replayLetters, replayQueue } from '@/lib/support/letter-work';
import { addNote } from '@/lib/support/notes';
import type { Operator } from '@/lib/support/sessions';
import { word } from '../query';
import { ofNote, type Result, report } from '../result';

const PATH = '/console/dead-letters';
const DONE = { replay: 'replayed', dismiss: 'dismissed', reassign: 'reassigned' } as const;

async function apply(intent: keyof typeof DONE, ids: string[], by: Operator, form: FormData): Promise<number | Result> {
  const letters = await openLetters(database(), ids);
  if (intent === 'reassign') return reassignLetters(database(), by, letters, textField(form, 'owner'));
  if (intent === 'dismiss') return dismissLetters(database(), by, letters, textField(form, 'reason'));
  return replayLetters(database(), by, letters);
}

/** A row's button or a letter's own page names its letter, and a queue's button its queue. The rest act on what is ticked. */
export async function submitLetters(_previous: ActionResult, form: FormData): Promise<ActionResult> {
  const operator = await requirePermission('queues.work', PATH);
  const t = consoleTranslator(await chosenLocale());
  const [queue, one] = [word(form.get('queue')), word(form.get('id'))];
  const intent = (['dismiss', 'reassign'] as const).find((known) => !queue && known === form.get('intent')) ?? 'replay';
  const ids = one ? [one] : form.getAll('selected').map(String);
  if (!queue && ids.length === 0) return { message: t('letters.result.none_selected'), isProblem: true };

  const count = await (queue ? replayQueue(database(), operator, queue) : apply(intent, ids, operator, form));
  if (typeof count === 'string') return report(count);
  refresh();
  return { message: t(`letters.result.${count > 0 ? DONE[intent] : 'not_open'}`, { count }), isProblem: count === 0 };
}

export async function submitLetterNote(_previous: ActionResult, form: FormData): Promise<ActionResult> {
  const operator = await requirePermission('queues.work', PATH);
  const { id, paymentId, merchantId } = (await findLetter(database(), textField(form, 'id'))) ?? notFound();
  const about = { deadLetterId: id, paymentId, merchantId };
  return report(ofNote(await addNote(database(), about, operator, textField(form, 'note'))));
}
