import type { ReactNode } from 'react';
import { chosenLocale } from '@/app/_shared/language';
import tones from '@/app/_shared/tones.module.css';
import { requireSession } from '@/app/console/access';
import { ActionForm } from '@/app/console/action-form';
import { NewPasswordFields, PasswordField } from '@/app/console/credentials';
import { titled } from '@/app/console/title';
import type { Locale } from '@/lib/domain/locale';
import { isolate, isolateLtr } from '@/lib/i18n/format';
import { accessTranslator } from '@/lib/i18n/messages/access';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { database } from '@/lib/store/database';
import type { Session } from '@/lib/support/sessions';
import { backupCodesLeft, listSessions, staffTimeZone } from '@/lib/support/staff';
import button from '@/lib/ui/button.module.css';
import { Heading } from '../heading';
import { Panel } from '../panel';
import { SessionRow } from '../session-row';
import styles from '../staff.module.css';
import { Badge } from '../status-badge';
import { submitFactor, submitPassword, submitRevoke } from './actions';

export const generateMetadata = titled(accessTranslator, 'navigation.account');

interface Props {
  session: Session;
  locale: Locale;
}

function Password({ session, locale }: Props): ReactNode {
  const t = accessTranslator(locale);
  return (
    <Panel title={t('password.title')}>
      <div className={styles.body}>
        <ActionForm action={submitPassword} locale={locale}>
          <PasswordField id="current" name="current" label={t('password.current')} />
          <NewPasswordFields email={session.operator.email} locale={locale} />
          <div className={styles.buttons}>
            <button className={button.primary} type="submit">
              {t('password.change')}
            </button>
          </div>
        </ActionForm>
      </div>
    </Panel>
  );
}

async function Factor({ session, locale }: Props): Promise<ReactNode> {
  const t = accessTranslator(locale);
  const left = await backupCodesLeft(database(), session.operator.id);
  const isOn = left !== null;
  return (
    <Panel title={t('factor.title')}>
      <div className={styles.body}>
        <ActionForm action={submitFactor} locale={locale}>
          <div className={styles.row}>
            <p>{isOn ? t('factor.left', { count: String(left) }) : t('factor.about')}</p>
            <Badge tone={isOn ? tones.success : tones.warning}>{t(isOn ? 'factor.on' : 'factor.off')}</Badge>
          </div>
          <PasswordField id="confirm" name="current" label={t('password.current')} />
          <div className={styles.buttons}>
            <button className={isOn ? button.secondary : button.primary} type="submit">
              {t(isOn ? 'factor.move' : 'factor.setUp')}
            </button>
            {isOn && (
              <button className={button.secondary} type="submit" name="intent" value="codes">
                {t('factor.renew')}
              </button>
            )}
          </div>
        </ActionForm>
      </div>
    </Panel>
  );
}

async function Sessions({ session: { id, operator }, locale }: Props): Promise<ReactNode> {
  const t = accessTranslator(locale);
  const [sessions, timeZone] = await Promise.all([listSessions(database(), operator.id), staffTimeZone(database())]);
  return (
    <Panel title={t('sessions.title')}>
      <div className={styles.body}>
        <ActionForm action={submitRevoke} locale={locale}>
          {sessions.map((one) => (
            <SessionRow key={one.id} session={one} timeZone={timeZone} locale={locale}>
              {one.id === id ? (
                <Badge tone={tones.pending}>{t('sessions.current')}</Badge>
              ) : (
                <button className={button.quiet} type="submit" name="session" value={one.id} aria-describedby={one.id}>
                  {t('sessions.end')}
                </button>
              )}
            </SessionRow>
          ))}
          {sessions.length > 1 && (
            <div className={styles.buttons}>
              <button className={button.secondary} type="submit">
                {t('sessions.endOthers')}
              </button>
            </div>
          )}
        </ActionForm>
      </div>
    </Panel>
  );
}

export default async function AccountPage(): Promise<ReactNode> {
  const session = await requireSession('/console/account');
  const locale = await chosenLocale();
  const { name, email, role } = session.operator;
  const about = [isolate(name), isolateLtr(email), consoleTranslator(locale)(`role.${role}`)].join(' · ');
  return (
    <>
      <Heading title={accessTranslator(locale)('navigation.account')} about={about} />
      <div className={styles.columns}>
        <Password session={session} locale={locale} />
        <Factor session={session} locale={locale} />
      </div>
      <Sessions session={session} locale={locale} />
    </>
  );
}
