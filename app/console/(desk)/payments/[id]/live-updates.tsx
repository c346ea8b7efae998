'use client';

import { type ReactNode, useState } from 'react';
import { useLivePage, type Watched } from '@/app/_shared/use-live-page';
import type { Locale } from '@/lib/domain/locale';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import button from '@/lib/ui/button.module.css';
import styles from '../../detail.module.css';

export function LiveUpdates({ locale, ...watched }: Watched & { locale: Locale }): ReactNode {
  const t = consoleTranslator(locale);
  const [isPaused, setPaused] = useState(false);
  const { unreachable } = useLivePage(watched, !isPaused);
  const running = unreachable ? 'unreachable' : 'on';
  return (
    <div className={styles.live}>
      <p className={unreachable ? styles.stale : undefined} aria-live="polite">
        {t(`live.${isPaused ? 'paused' : running}`)}
      </p>
      <button className={button.quiet} type="button" onClick={() => setPaused(!isPaused)}>
        {t(isPaused ? 'live.resume' : 'live.pause')}
      </button>
    </div>
  );
}
