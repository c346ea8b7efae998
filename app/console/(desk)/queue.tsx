import type { ReactNode } from 'react';
import type { Locale } from '@/lib/domain/locale';
import { isolate, isolateLtr } from '@/lib/i18n/format';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { database } from '@/lib/store/database';
import { listOperators } from '@/lib/support/operators';
import button from '@/lib/ui/button.module.css';
import { Choice } from './choice';
import styles from './queue.module.css';

// The parts that the pages of cases and dead letters have in common.

/** A plain GET form, so that a filtered list has an address. */
export function Filters({
  isMine,
  locale,
  children,
}: {
  isMine: boolean;
  locale: Locale;
  children: ReactNode;
}): ReactNode {
  const t = consoleTranslator(locale);
  const owners = [['', t('queue.anyone')] as const, ['me', t('queue.mine')] as const];
  return (
    <form className={styles.controls}>
      {children}
      <Choice name="owner" label={t('queue.owner')} options={owners} defaultValue={isMine ? 'me' : ''} />
      <button className={button.secondary} type="submit">
        {t('queue.apply')}
      </button>
    </form>
  );
}

export async function HandOver({ locale }: { locale: Locale }): Promise<ReactNode> {
  const t = consoleTranslator(locale);
  const operators = await listOperators(database());
  const options = operators.map(({ name, email }) => [email, `${isolate(name)} · ${isolateLtr(email)}`] as const);
  return (
    <div className={styles.controls}>
      <Choice name="owner" label={t('queue.handTo')} options={[['', t('queue.choose')], ...options]} />
      <button className={button.secondary} type="submit" name="intent" value="reassign">
        {t('queue.reassign')}
      </button>
    </div>
  );
}
