import type { ReactNode } from 'react';
import type { Locale } from '@/lib/domain/locale';
import { accessTranslator } from '@/lib/i18n/messages/access';
import { en } from '@/lib/i18n/messages/access/en';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import type { Role } from '@/lib/support/operators';
import styles from './roles.module.css';

export function RoleChoice({ chosen, locale }: { chosen: string; locale: Locale }): ReactNode {
  const t = accessTranslator(locale);
  return (
    <fieldset className={styles.roles}>
      <legend>{t('operators.role')}</legend>
      {(Object.keys(en.may) as Role[]).map((role) => (
        <label key={role}>
          <input type="radio" name="role" value={role} defaultChecked={role === chosen} />
          <strong>{consoleTranslator(locale)(`role.${role}`)}</strong>
          <span>{t(`may.${role}`)}</span>
        </label>
      ))}
    </fieldset>
  );
}
