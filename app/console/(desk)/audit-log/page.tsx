import type { ReactNode } from 'react';
import { chosenLocale } from '@/app/_shared/language';
import { requirePermission } from '@/app/console/access';
import { titled } from '@/app/console/title';
import type { Locale } from '@/lib/domain/locale';
import { accessTranslator } from '@/lib/i18n/messages/access';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { database } from '@/lib/store/database';
import { type AuditFilter, listAuditLog, STAFF_ACTIONS } from '@/lib/support/audit-log';
import { listStaff, staffTimeZone } from '@/lib/support/staff';
import button from '@/lib/ui/button.module.css';
import { Field } from '@/lib/ui/field';
import { Choice } from '../choice';
import { Heading } from '../heading';
import { Pages } from '../pages';
import { Nothing, Panel } from '../panel';
import { type Query, word } from '../query';
import queue from '../queue.module.css';
import { Entries } from './entries';

const PATH = '/console/audit-log';
/** In place of an operator's id. */
const COMMANDS = 'commands';
const MAX_PAYMENT_CHARS = 100;

export const generateMetadata = titled(accessTranslator, 'navigation.auditLog');

function readFilter({ operator, action, payment, after }: Query): AuditFilter {
  return {
    operatorId: operator === COMMANDS ? null : word(operator),
    action: STAFF_ACTIONS.find((known) => known === action),
    payment: payment?.toString().trim().slice(0, MAX_PAYMENT_CHARS),
    cursor: word(after),
  };
}

async function Filters({ filter, locale }: { filter: AuditFilter; locale: Locale }): Promise<ReactNode> {
  const t = accessTranslator(locale);
  const staff = (await listStaff(database())).map(({ id, email }) => [id, email] as const);
  const actions = STAFF_ACTIONS.map((action) => [action, t(`action.${action}`)] as const);
  return (
    <form className={queue.controls}>
      <Choice
        name="operator"
        label={t('audit.operator')}
        options={[['', t('audit.anyone')], ...staff, [COMMANDS, t('audit.command')]]}
        defaultValue={filter.operatorId === null ? COMMANDS : filter.operatorId}
      />
      <Choice
        name="action"
        label={t('audit.action')}
        options={[['', t('audit.anything')], ...actions.sort(([, a], [, b]) => a.localeCompare(b, locale))]}
        defaultValue={filter.action}
      />
      <Field id="payment" name="payment" label={t('audit.payment')} dir="ltr" defaultValue={filter.payment} />
      <button className={button.secondary} type="submit">
        {consoleTranslator(locale)('queue.apply')}
      </button>
    </form>
  );
}

export default async function AuditLogPage({ searchParams }: { searchParams: Promise<Query> }): Promise<ReactNode> {
  await requirePermission('settings', PATH);
  const [query, locale, timeZone] = await Promise.all([searchParams, chosenLocale(), staffTimeZone(database())]);
  const t = accessTranslator(locale);
  const filter = readFilter(query);
  const { items, nextCursor } = await listAuditLog(database(), filter);
  return (
    <>
      <Heading title={t('navigation.auditLog')} about={t('audit.about')} />
      <Filters filter={filter} locale={locale} />
      <Panel title={t('audit.entries')}>
        {items.length > 0 ? (
          <Entries entries={items} timeZone={timeZone} locale={locale} />
        ) : (
          <Nothing>{t('audit.none')}</Nothing>
        )}
        <Pages path={PATH} query={query} nextCursor={nextCursor} locale={locale} />
      </Panel>
    </>
  );
}
