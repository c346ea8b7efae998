import type { ReactNode } from 'react';
import type { ShopTranslator } from '@/lib/i18n/messages/shop';
import type { LabFault } from './faults';
import styles from './lab.module.css';

type Part = 'happens' | 'naive' | 'marra';

export function Story({ fault, parts, t }: { fault: LabFault; parts: Part[]; t: ShopTranslator }): ReactNode {
  return (
    <dl className={styles.story}>
      {parts.map((part) => (
        <div key={part} data-part={part}>
          <dt>{t(`lab.${part}`)}</dt>
          <dd>{t(`lab.fault.${fault}.${part}`)}</dd>
        </div>
      ))}
    </dl>
  );
}
