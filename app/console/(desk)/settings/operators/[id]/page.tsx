import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { chosenLocale } from '@/app/_shared/language';
import { requirePermission } from '@/app/console/access';
import { ActionForm } from '@/app/console/action-form';
import { titled } from '@/app/console/title';
import type { Locale } from '@/lib/domain/locale';
import { accessTranslator } from '@/lib/i18n/messages/access';
import type { en } from '@/lib/i18n/messages/access/en';
import { settings } from '@/lib/platform/settings';
import { database } from '@/lib/store/database';
import { findStaffMember, listSessions, type StaffMember, staffTimeZone } from '@/lib/support/staff';
import button from '@/lib/ui/button.module.css';
import detail from '../../../detail.module.css';
import { Nothing, Panel } from '../../../panel';
import { word } from '../../../query';
import { SessionRow } from '../../../session-row';
import styles from '../../../staff.module.css';
import { submitStaffChange } from '../actions';
import { RoleChoice } from '../role-choice';
import { Standing } from '../standing';

const OPERATORS = '/console/settings/operators';

export const generateMetadata = titled(accessTranslator, 'audit.operator');

interface Props {
  member: StaffMember;
  locale: Locale;
}

function ChangeForm({ member, locale, children }: Props & { children: ReactNode }): ReactNode {
  return (
    <div className={styles.body}>
      <ActionForm action={submitStaffChange} locale={locale}>
        <input type="hidden" name="operator" value={member.id} />
        {children}
      </ActionForm>
    </div>
  );
}

function Change({ intent, isIdle, ...props }: Props & { intent: keyof typeof en.change; isIdle?: boolean }): ReactNode {
  const t = accessTranslator(props.locale);
  return (
    <ChangeForm {...props}>
      <div className={styles.row}>
        <p>{t(`change.${intent}.about`)}</p>
        <button className={button.secondary} type="submit" name="intent" value={intent} disabled={isIdle}>
          {t(`change.${intent}.submit`)}
        </button>
      </div>
    </ChangeForm>
  );
}

async function Sessions({ member, locale }: Props): Promise<ReactNode> {
  const t = accessTranslator(locale);
  const [sessions, timeZone] = await Promise.all([listSessions(database(), member.id), staffTimeZone(database())]);
  return (
    <Panel title={t('sessions.title')}>
      {sessions.length === 0 && <Nothing>{t('sessions.none')}</Nothing>}
      {sessions.map((session) => (
        <div key={session.id} className={styles.body}>
          <SessionRow session={session} timeZone={timeZone} locale={locale} />
        </div>
      ))}
    </Panel>
  );
}

export default async function OperatorPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params;
  const admin = await requirePermission('settings', `${OPERATORS}/${id}`);
  const member = (await findStaffMember(database(), word(id) ?? '')) ?? notFound();
  const locale = await chosenLocale();
  const t = accessTranslator(locale);
  const props = { member, locale };
  return (
    <>
      <header className={detail.heading}>
        <div>
          <a className={`${button.quiet} ${detail.back}`} href={OPERATORS}>
            {t('operators.all')}
          </a>
          <div className={`${detail.title} ${styles.name}`}>
            <h1>
              <bdi>{member.name}</bdi>
            </h1>
            <Standing of={member} locale={locale} />
          </div>
          <p className={detail.muted}>
            <bdi>{member.email}</bdi> · {t(member.factor ? 'operators.twoStep' : 'operators.passwordOnly')}
          </p>
        </div>
        <a className={button.quiet} href={`/console/audit-log?operator=${member.id}`}>
          {t('operators.activity')}
        </a>
      </header>
      {member.email === settings().caseOwner && <p>{t('operators.caseOwner')}</p>}
      <Panel title={t('operators.access')}>
        <ChangeForm {...props}>
          <RoleChoice chosen={member.role} locale={locale} />
          <div className={styles.buttons}>
            <button className={button.primary} type="submit">
              {t('operators.changeRole')}
            </button>
          </div>
        </ChangeForm>
        {member.id === admin.id ? (
          <p className={styles.body}>
            <a href="/console/account">{t('operators.yourself')}</a>
          </p>
        ) : (
          <>
            <Change {...props} intent="sessions_revoked" />
            <Change {...props} intent="password_reset" />
            <Change {...props} intent="factor_reset" isIdle={!member.factor} />
            <Change {...props} intent={member.deactivatedAt ? 'reactivated' : 'deactivated'} />
          </>
        )}
      </Panel>
      <Sessions {...props} />
    </>
  );
}
