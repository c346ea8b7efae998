import type { ReactNode } from 'react';
import type { Locale } from '@/lib/domain/locale';
import { accessTranslator } from '@/lib/i18n/messages/access';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { settings } from '@/lib/platform/settings';
import { database } from '@/lib/store/database';
import { MAX_OPEN_COUNT, openCounts } from '@/lib/support/open-counts';
import { can, type Permission } from '@/lib/support/permissions';
import type { Operator } from '@/lib/support/sessions';
import type { Group, Section } from './navigation';

/** The links that this operator may open. */
export async function navigationGroups(operator: Operator, locale: Locale): Promise<Group[]> {
  const [t, words] = [consoleTranslator(locale), accessTranslator(locale)];
  const { cases, letters } = await openCounts(database());
  const link = (permission: Permission, href: string, label: string, waiting = 0): Section[] => {
    const count: ReactNode = waiting > 0 && (
      <>
        {waiting > MAX_OPEN_COUNT ? t('queue.many', { count: String(MAX_OPEN_COUNT) }) : waiting}
        <span className="visually-hidden"> {t('queue.waiting')}</span>
      </>
    );
    return can(operator, permission) ? [{ href, label, count }] : [];
  };
  const desk = [
    link('payments.read', '/console', t('shell.payments')),
    link('payments.read', '/console/overview', words('navigation.overview')),
    link('queues.work', '/console/cases', t('cases.title'), cases),
    link('queues.work', '/console/dead-letters', t('letters.title'), letters),
  ];
  const money = [
    link('payments.link', '/console/links', words('navigation.links')),
    link('books', '/console/statements', t('statement.title')),
    link('books', '/console/settlements', t('shell.settlements')),
  ];
  const admin = [
    link('settings', '/console/settings', words('navigation.settings')),
    link('settings', '/console/settings/operators', words('navigation.operators')),
    link('settings', '/console/audit-log', words('navigation.auditLog')),
  ];
  const sandbox = [
    link('payments.read', '/console/inbox', t('inbox.title')),
    link('payments.read', '/shop', t('shell.shop')),
  ];
  return [
    { title: '', sections: desk.flat() },
    { title: words('navigation.money'), sections: money.flat() },
    { title: words('navigation.admin'), sections: admin.flat() },
    { title: t('shell.sandbox'), sections: settings().mode === 'sandbox' ? sandbox.flat() : [] },
  ].filter(({ sections }) => sections.length > 0);
}
