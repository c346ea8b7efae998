import Link from 'next/link';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { chosenLocale } from '@/app/_shared/language';
import tones from '@/app/_shared/tones.module.css';
import { requirePermission } from '@/app/console/access';
import { titled } from '@/app/console/title';
import { casesOfDoubt } from '@/lib/domain/hand-decision';
import { isUnresolved } from '@/lib/domain/status';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { deskTranslator } from '@/lib/i18n/messages/desk';
import { reload } from '@/lib/payments/change';
import { checkoutOf } from '@/lib/payments/checkout-page';
import { engine } from '@/lib/payments/engine';
import { database } from '@/lib/store/database';
import { caseText } from '@/lib/support/case-text';
import { awaitsOutcome } from '@/lib/support/case-work';
import { findCase } from '@/lib/support/cases';
import { listNotes } from '@/lib/support/notes';
import { can } from '@/lib/support/permissions';
import button from '@/lib/ui/button.module.css';
import detail from '../../detail.module.css';
import { Notes } from '../../notes';
import { Ownership } from '../../ownership';
import { Panel } from '../../panel';
import { CaseBadge } from '../case-badge';
import { submitCaseNote, submitReassign } from './actions';
import { Adjust } from './adjust';
import styles from './case.module.css';
import { DecideForm } from './decide-form';
import { CaseRecord } from './record';
import { PaymentNow, Resolution } from './work';

export const generateMetadata = titled(consoleTranslator, 'cases.one');

export default async function CasePage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params;
  const operator = await requirePermission('queues.work', `/console/cases/${id}`);
  const queued = (await findCase(database(), id)) ?? notFound();
  const payment = queued.paymentId ? await reload(engine(), queued.paymentId) : null;
  const standing = payment && { payment, checkout: await checkoutOf(engine(), payment) };
  const operation = payment?.operations.find((candidate) => candidate.id === queued.operationId);
  const isInDoubt =
    payment &&
    operation &&
    isUnresolved(operation.status) &&
    casesOfDoubt(payment, operation).some((open) => open.id === id);
  const notes = await listNotes(database(), { caseId: id });
  const { timeZone } = queued.merchant;

  const locale = await chosenLocale();
  const t = consoleTranslator(locale);
  const { happened, todo } = caseText(queued, locale);
  const isOpen = !queued.resolvedAt;
  return (
    <>
      <header className={detail.heading}>
        <div>
          <Link className={`${button.quiet} ${detail.back}`} href="/console/cases" prefetch={false}>
            {t('cases.back')}
          </Link>
          <div className={detail.title}>
            <h1>{t(`caseKind.${queued.kind}`)}</h1>
            <CaseBadge of={queued} locale={locale} />
          </div>
        </div>
      </header>
      <div className={styles.guide}>
        <section className={`${styles.happened} ${isOpen ? tones.warning : tones.neutral}`} aria-labelledby="happened">
          <h2 id="happened">{t('cases.happened')}</h2>
          <p>{happened}</p>
        </section>
        {isOpen && (
          <section aria-labelledby="todo">
            <h2 id="todo">{t('cases.todo')}</h2>
            <p>{todo}</p>
          </section>
        )}
      </div>
      <div className={detail.columns}>
        <div className={detail.column}>
          <CaseRecord queued={queued} providerId={operation?.providerId ?? null} locale={locale} />
          <Notes notes={notes} id={id} action={submitCaseNote} timeZone={timeZone} locale={locale} />
          <Ownership work={queued} isOpen={isOpen} action={submitReassign} timeZone={timeZone} locale={locale} />
        </div>
        <div className={detail.column}>
          {standing && <PaymentNow queued={queued} standing={standing} locale={locale} />}
          {isInDoubt && can(operator, 'outcomes.decide') ? (
            <Panel title={deskTranslator(locale)('decide.title')}>
              <DecideForm caseId={id} locale={locale} />
            </Panel>
          ) : (
            <Resolution
              queued={queued}
              isUnknown={payment !== null && awaitsOutcome(payment, queued)}
              locale={locale}
            />
          )}
          {isOpen && can(operator, 'books') && <Adjust queued={queued} payment={payment} locale={locale} />}
        </div>
      </div>
    </>
  );
}
