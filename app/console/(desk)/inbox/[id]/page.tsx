import Link from 'next/link';
import type { ReactNode } from 'react';
import { chosenLocale } from '@/app/_shared/language';
import { titled } from '@/app/console/title';
import { formatTime } from '@/lib/i18n/format';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import button from '@/lib/ui/button.module.css';
import detail from '../../detail.module.css';
import { Facts } from '../../facts';
import { Panel } from '../../panel';
import queue from '../../queue.module.css';
import { INBOX, requireMessage } from '../access';
import styles from './message.module.css';

export const generateMetadata = titled(consoleTranslator, 'inbox.title');

export default async function MessagePage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id, subject, to, text, createdAt, paymentId } = await requireMessage((await params).id);
  const locale = await chosenLocale();
  const t = consoleTranslator(locale);
  return (
    <>
      <header className={detail.heading}>
        <div>
          <Link className={`${button.quiet} ${detail.back}`} href={INBOX} prefetch={false}>
            {t('inbox.all')}
          </Link>
          <h1 className={queue.written}>
            <bdi>{subject}</bdi>
          </h1>
        </div>
        {paymentId && (
          <Link className={button.quiet} href={`/console/payments/${paymentId}`} prefetch={false}>
            {t('cases.openPayment')}
          </Link>
        )}
      </header>
      <div className={detail.columns}>
        <div className={detail.column}>
          <Panel title={t('inbox.text')}>
            <div className={detail.entry}>
              <Facts values={{ to, created: formatTime(createdAt, 'dateTime', locale, 'UTC') }} locale={locale} />
            </div>
            <div className={detail.entry}>
              <p className={`${queue.written} ${styles.text}`}>{text}</p>
            </div>
          </Panel>
        </div>
        <div className={detail.column}>
          <Panel title={t('inbox.html')}>
            <iframe className={styles.frame} title={t('inbox.html')} src={`${INBOX}/${id}/html`} />
          </Panel>
        </div>
      </div>
    </>
  );
}
