import { refresh } from 'next/cache';
import { notFound } from 'next/navigation';
import type { z } from 'zod';
import { textField } from '@/app/_shared/forms';
import { chosenLocale } from '@/app/_shared/language';
import { word } from '@/app/console/(desk)/query';
import { requirePermission } from '@/app/console/access';
import { MAX_LOGO_KB } from '@/lib/contract/branding';
import { type SettingsTranslator, settingsTranslator } from '@/lib/i18n/messages/settings';
import type { en } from '@/lib/i18n/messages/settings/en';
import { settings } from '@/lib/platform/settings';
import { SetupRefusal } from '@/lib/platform/setup-error';
import { type Database, database } from '@/lib/store/database';
import type { Operator } from '@/lib/support/sessions';
import { changeAndLog, type StaffAction } from '@/lib/support/staff-log';
import type { Failure, Outcome } from './outcome';

export interface Submission {
  operator: Operator;
  t: SettingsTranslator;
  /** A field's text, without the spaces around it. */
  typed(name: string): string;
  /** The id in a field. Without one, there is nothing to act on. */
  id(name: string): string;
  /** `changeAndLog`, as this operator. */
  logged<Result>(
    action: StaffAction,
    change: (within: Database) => Promise<Result>,
    facts: Parameters<typeof changeAndLog<Result>>[4],
  ): Promise<Result>;
}

/** Every action of the settings is this: the guard, its work, and a fresh page or the words for a refusal. */
export async function changeSettings(
  form: FormData,
  work: (submission: Submission) => Promise<Outcome>,
): Promise<Outcome> {
  const operator = await requirePermission('settings', '/console/settings');
  const t = settingsTranslator(await chosenLocale());
  try {
    const outcome = await work({
      operator,
      t,
      typed: (name) => textField(form, name).trim(),
      id: (name) => word(form.get(name)) ?? notFound(),
      logged: (action, change, facts) => changeAndLog(database(), operator, action, change, facts),
    });
    refresh();
    return outcome;
  } catch (error) {
    if (!(error instanceof SetupRefusal)) throw error;
    return { problem: t(`refusal.${error.code}`, { mode: settings().mode, kilobytes: String(MAX_LOGO_KB) }) };
  }
}

export function wrongFields(t: SettingsTranslator, errors: Record<string, string>): Failure {
  return { problem: t('form.wrongFields', { count: Object.keys(errors).length }), errors };
}

/** For a schema whose keys are the names of the form's fields, each with its own advice in `fix`. */
export function refusedBy(t: SettingsTranslator, { issues }: z.ZodError): Failure {
  const errors = issues.map((issue) => {
    const name = issue.path[0] as keyof typeof en.fix;
    const isLong = issue.code === 'too_big' && issue.origin === 'string';
    return [name, isLong ? t('form.tooLong', { limit: String(issue.maximum) }) : t(`fix.${name}`)];
  });
  return wrongFields(t, Object.fromEntries(errors));
}

export async function merchantIdIn({ id }: Submission): Promise<string> {
  const where = { id: id('merchant') };
  return ((await database().prisma.merchant.findUnique({ where, select: { id: true } })) ?? notFound()).id;
}
