import { refresh } from 'next/cache';
import { chosenLocale } from '@/app/_shared/language';
import type { ActionResult } from '@/app/console/action-form';
import { deskTranslator } from '@/lib/i18n/messages/desk';
import type { en } from '@/lib/i18n/messages/desk/en';
import { MAX_REASON_CHARS } from '@/lib/support/written';

export type Result = keyof typeof en.result;

const DONE: Result[] = ['news', 'no_news', 'resent', 'noted', 'opened', 'reassigned', 'resolved'];

/** Ends a server action: the page is rendered afresh, and the form says what happened. */
export async function report(result: Result): Promise<ActionResult> {
  refresh();
  const message = deskTranslator(await chosenLocale())(`result.${result}`, { limit: String(MAX_REASON_CHARS) });
  return { message, isProblem: !DONE.includes(result) };
}

/** An empty note lacks no "reason". */
export function ofNote(result: Result): Result {
  return result === 'no_reason' ? 'no_text' : result;
}
