import { type ReactNode, useState } from 'react';
import button from '@/lib/ui/button.module.css';
import { usePage } from './context';
import { Icon } from './icon';
import styles from './layout.module.css';
import { WithMerchant } from './with-merchant';

function Cancel({ cancelUrl }: { cancelUrl: string }): ReactNode {
  const { t, session } = usePage();
  const [progress, setProgress] = useState<'idle' | 'running' | 'unanswered'>('idle');

  async function cancel(): Promise<void> {
    if (progress === 'running') return;
    setProgress('running');
    if (await session.cancel()) location.assign(cancelUrl);
    // If it was refused because an attempt has begun, the page has moved on, and this is never seen.
    else setProgress('unanswered');
  }

  return (
    <>
      <button type="button" className={button.quiet} aria-disabled={progress === 'running'} onClick={cancel}>
        <Icon name={progress === 'running' ? 'spinner' : 'back'} />
        <WithMerchant message="cancel" />
      </button>
      <p className={styles.warning} aria-live="polite">
        {progress === 'unanswered' && t('page.cancelUnanswered')}
      </p>
    </>
  );
}

/** The way back from the form. Until the page is `ready` an attempt may be under way, so it only keeps its room. */
export function Leave({ ready }: { ready: boolean }): ReactNode {
  const { returnUrl, cancelUrl } = usePage();
  return (
    <div className={styles.leave} data-withheld={!ready || undefined}>
      {cancelUrl && <Cancel cancelUrl={cancelUrl} />}
      {!cancelUrl && returnUrl && (
        <a className={button.quiet} href={returnUrl}>
          <Icon name="back" />
          <WithMerchant message="backTo" />
        </a>
      )}
    </div>
  );
}
