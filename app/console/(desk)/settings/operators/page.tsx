import type { ReactNode } from 'react';
import { chosenLocale } from '@/app/_shared/language';
import { requirePermission } from '@/app/console/access';
import { ActionForm } from '@/app/console/action-form';
import { titled } from '@/app/console/title';
import type { Locale } from '@/lib/domain/locale';
import { accessTranslator } from '@/lib/i18n/messages/access';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { database } from '@/lib/store/database';
import type { Role } from '@/lib/support/operators';
import { listStaff } from '@/lib/support/staff';
import button from '@/lib/ui/button.module.css';
import { Field } from '@/lib/ui/field';
import { Columns } from '../../columns';
import { Heading } from '../../heading';
import { Panel } from '../../panel';
import styles from '../../staff.module.css';
import { submitNewOperator } from './actions';
import { RoleChoice } from './role-choice';
import { Standing } from './standing';

const PATH = '/console/settings/operators';

export const generateMetadata = titled(accessTranslator, 'navigation.operators');

function AddForm({ locale }: { locale: Locale }): ReactNode {
  const t = accessTranslator(locale);
  return (
    <ActionForm action={submitNewOperator} locale={locale}>
      <div className={styles.fields}>
        <Field id="name" name="name" label={t('operators.name')} autoComplete="off" required />
        <Field
          id="email"
          name="email"
          type="email"
          dir="ltr"
          label={t('operators.email')}
          autoComplete="off"
          required
        />
      </div>
      <RoleChoice chosen="support" locale={locale} />
      <div className={styles.buttons}>
        <button className={button.primary} type="submit">
          {t('operators.add')}
        </button>
      </div>
    </ActionForm>
  );
}

export default async function OperatorsPage(): Promise<ReactNode> {
  await requirePermission('settings', PATH);
  const [locale, staff] = await Promise.all([chosenLocale(), listStaff(database())]);
  const t = accessTranslator(locale);
  return (
    <>
      <Heading title={t('navigation.operators')} about={t('operators.about')} />
      <Panel title={t('operators.all')}>
        <table className={styles.table}>
          <Columns
            labels={(['name', 'email', 'role', 'signIn', 'standing'] as const).map((column) =>
              t(`operators.${column}`),
            )}
          />
          <tbody>
            {staff.map((member) => (
              <tr key={member.id}>
                <th scope="row">
                  <a href={`${PATH}/${member.id}`}>
                    <bdi>{member.name}</bdi>
                  </a>
                </th>
                <td>
                  <bdi>{member.email}</bdi>
                </td>
                <td>{consoleTranslator(locale)(`role.${member.role as Role}`)}</td>
                <td>{t(member.factor ? 'operators.twoStep' : 'operators.passwordOnly')}</td>
                <td>
                  <Standing of={member} locale={locale} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </Panel>
      <Panel title={t('operators.addTitle')}>
        <div className={styles.body}>
          <AddForm locale={locale} />
        </div>
      </Panel>
    </>
  );
}
