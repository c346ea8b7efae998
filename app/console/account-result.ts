import { chosenLocale } from '@/app/_shared/language';
import { MINUTE_MS } from '@/lib/domain/limits';
import { isolateLtr } from '@/lib/i18n/format';
import { accessTranslator } from '@/lib/i18n/messages/access';
import type { en } from '@/lib/i18n/messages/access/en';
import { MAX_NAME_CHARS } from '@/lib/support/operators';
import { TEMPORARY_PASSWORD_HOURS } from '@/lib/support/staff-changes';
import type { ActionResult } from './action-form';
import { PASSWORD_LIMITS } from './credentials';

// What a form about an account says of its action.

export async function refused(why: { kind: keyof typeof en.problem; waitMs?: number }): Promise<ActionResult> {
  const t = accessTranslator(await chosenLocale());
  const minutes = Math.ceil((why.waitMs ?? 0) / MINUTE_MS);
  return {
    message: t(`problem.${why.kind}`, { ...PASSWORD_LIMITS, name: String(MAX_NAME_CHARS), minutes }),
    isProblem: true,
  };
}

export async function done(what: keyof typeof en.done, secrets?: string[], email = ''): Promise<ActionResult> {
  const t = accessTranslator(await chosenLocale());
  const values = { hours: String(TEMPORARY_PASSWORD_HOURS), email: isolateLtr(email) };
  return { message: t(`done.${what}`, values), isProblem: false, secrets };
}
