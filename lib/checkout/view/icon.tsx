import type { ReactNode } from 'react';
import styles from './icon.module.css';

const PATHS = {
  tick: 'm5 12.5 4.5 4.5L19 7.5',
  alert: 'M12 6v7.5M12 18v.01',
  dash: 'M6 12h12',
  spinner: 'M12 3a9 9 0 1 1-9 9',
  shield: 'M12 3 5 6v5.5c0 4.2 2.9 7.7 7 9.5 4.1-1.8 7-5.3 7-9.5V6z',
  back: 'M19 12H5m6-6-6 6 6 6',
};

export type IconName = keyof typeof PATHS;

/** Always beside words that say the same, so screen readers skip it. */
export function Icon({ name }: { name: IconName }): ReactNode {
  return (
    <svg className={styles.icon} data-icon={name} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
