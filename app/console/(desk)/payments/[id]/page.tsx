import Link from 'next/link';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { chosenLocale } from '@/app/_shared/language';
import { requirePermission } from '@/app/console/access';
import { titled } from '@/app/console/title';
import { isFinal, isUnresolved } from '@/lib/domain/status';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { deskTranslator } from '@/lib/i18n/messages/desk';
import { engine } from '@/lib/payments/engine';
import { can } from '@/lib/support/permissions';
import { loadStory } from '@/lib/support/story';
import button from '@/lib/ui/button.module.css';
import { Reference } from '@/lib/ui/reference';
import { CopyButton } from '../../copy-button';
import styles from '../../detail.module.css';
import { Notes } from '../../notes';
import { StatusBadge } from '../../status-badge';
import { ActionBar } from './action-bar';
import { submitNote } from './actions';
import { Answer } from './answer';
import { Cases, Disputes } from './cases';
import { Details } from './details';
import { Ledger } from './ledger';
import { LiveUpdates } from './live-updates';
import { Operations } from './operations';
import { OrderMates } from './order';
import { Timeline } from './timeline';

interface Props {
  params: Promise<{ id: string }>;
  searchParams: Promise<{ after?: unknown }>;
}

export const generateMetadata = titled(consoleTranslator, 'payment.title');

export default async function PaymentPage({ params, searchParams }: Props): Promise<ReactNode> {
  const { id } = await params;
  const path = `/console/payments/${id}`;
  const operator = await requirePermission('payments.read', path);
  const story = await loadStory(engine(), id, (await searchParams).after);
  if (!story) notFound();

  const locale = await chosenLocale();
  const t = consoleTranslator(locale);
  const { reference, status, operations, cases } = story.payment;
  const canChange =
    !isFinal(status) ||
    operations.some((operation) => isUnresolved(operation.status)) ||
    cases.some(({ resolvedAt }) => !resolvedAt) ||
    story.shop.receivers.some(({ state }) => state !== 'acknowledged');
  return (
    <>
      <header className={styles.heading}>
        <div>
          <Link className={`${button.quiet} ${styles.back}`} href="/console">
            {t('payment.back')}
          </Link>
          <div className={styles.title}>
            <h1>
              <span className="visually-hidden">{t('payment.title')} </span>
              <Reference value={reference} />
            </h1>
            <CopyButton value={reference} what={t('field.reference')} locale={locale} />
            <StatusBadge status={status}>{t(`status.${status}`)}</StatusBadge>
          </div>
        </div>
        {canChange && <LiveUpdates url={`${path}/version`} version={story.version} locale={locale} />}
      </header>
      <Answer story={story} locale={locale} />
      <ActionBar story={story} canMove={can(operator, 'payments.move')} locale={locale} />
      <div className={styles.columns}>
        <div className={styles.column}>
          <Cases story={story} locale={locale} />
          <OrderMates story={story} locale={locale} />
          <Details story={story} locale={locale} />
          <Operations story={story} locale={locale} />
          <Disputes story={story} locale={locale} />
          <Notes notes={story.notes} id={id} action={submitNote} timeZone={story.merchant.timeZone} locale={locale}>
            <button className={button.secondary} type="submit" name="intent" value="case">
              {deskTranslator(locale)('notes.openCase')}
            </button>
          </Notes>
        </div>
        <div className={styles.column}>
          <Timeline story={story} locale={locale} />
          <Ledger story={story} locale={locale} />
        </div>
      </div>
    </>
  );
}
