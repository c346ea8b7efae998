import type { ReactNode } from 'react';
import { chosenLocale } from '@/app/_shared/language';
import { shopTranslator } from '@/lib/i18n/messages/shop';
import button from '@/lib/ui/button.module.css';
import { LAB_FAULTS, PLANS } from './faults';
import { Hops } from './hops';
import styles from './lab.module.css';
import { LAB_PROBLEMS } from './runs';
import { Story } from './story';

export default async function LabPage(props: { searchParams: Promise<Record<string, unknown>> }): Promise<ReactNode> {
  const query = await props.searchParams;
  const t = shopTranslator(await chosenLocale());
  const problem = LAB_PROBLEMS.find((known) => known === query.problem);
  return (
    <>
      <div className={styles.intro}>
        <h1>{t('lab.headline')}</h1>
        <p>{t('lab.lead')}</p>
      </div>
      {problem && (
        <p className={styles.problem} role="alert">
          {t(`lab.problem.${problem}`)}
        </p>
      )}
      <form className={styles.cards} method="post" action="/shop/lab/start" aria-label={t('lab.choose')}>
        {LAB_FAULTS.map((fault) => (
          <div key={fault}>
            <Hops broken={PLANS[fault].hop} t={t} />
            <h2>{t(`lab.fault.${fault}.name`)}</h2>
            <Story fault={fault} parts={['happens', 'naive']} t={t} />
            <button className={button.secondary} type="submit" name="fault" value={fault}>
              {t('lab.start')}
              <span className="visually-hidden">: {t(`lab.fault.${fault}.name`)}</span>
            </button>
          </div>
        ))}
      </form>
    </>
  );
}
