import Link from 'next/link';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { chosenLocale } from '@/app/_shared/language';
import tones from '@/app/_shared/tones.module.css';
import { requirePermission } from '@/app/console/access';
import { ActionForm } from '@/app/console/action-form';
import { titled } from '@/app/console/title';
import type { Locale } from '@/lib/domain/locale';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { deskTranslator } from '@/lib/i18n/messages/desk';
import { database } from '@/lib/store/database';
import { readMerchantProfile } from '@/lib/store/merchants';
import { findLetter } from '@/lib/support/dead-letters';
import { listNotes } from '@/lib/support/notes';
import button from '@/lib/ui/button.module.css';
import detail from '../../detail.module.css';
import { Notes } from '../../notes';
import { Ownership } from '../../ownership';
import { Panel } from '../../panel';
import queue from '../../queue.module.css';
import { Badge } from '../../status-badge';
import { submitLetterNote, submitLetters } from '../actions';
import { Dismissal, LetterEvidence, LetterFacts } from '../letter';

export const generateMetadata = titled(deskTranslator, 'work.letter');

function Endings({ id, locale }: { id: string; locale: Locale }): ReactNode {
  return (
    <div className={detail.entry}>
      <input type="hidden" name="id" value={id} />
      <div className={queue.controls}>
        <button className={button.primary} type="submit">
          {consoleTranslator(locale)('letters.replay')}
        </button>
      </div>
      <Dismissal label={deskTranslator(locale)('work.dismiss')} locale={locale} />
    </div>
  );
}

export default async function LetterPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params;
  await requirePermission('queues.work', `/console/dead-letters/${id}`);
  const letter = (await findLetter(database(), id)) ?? notFound();
  const notes = await listNotes(database(), { deadLetterId: id });
  const timeZone = letter.merchantId ? (await readMerchantProfile(database(), letter.merchantId)).timeZone : 'UTC';

  const locale = await chosenLocale();
  const [t, words] = [deskTranslator(locale), consoleTranslator(locale)];
  const state = (letter.dismissedAt && 'dismissed') ?? (letter.replayedAt ? 'replayed' : 'open');
  const isOpen = state === 'open';
  return (
    <>
      <header className={detail.heading}>
        <div>
          <Link className={`${button.quiet} ${detail.back}`} href="/console/dead-letters" prefetch={false}>
            {t('work.letters')}
          </Link>
          <div className={detail.title}>
            <h1>
              <bdi>{letter.queue}</bdi>
            </h1>
            <Badge tone={isOpen ? tones.warning : tones.neutral}>{words(`letters.state.${state}`)}</Badge>
          </div>
        </div>
      </header>
      <div className={detail.columns}>
        <div className={detail.column}>
          <Panel title={words('payment.details')}>
            <div className={detail.entry}>
              <LetterFacts letter={letter} locale={locale} />
            </div>
          </Panel>
          <Ownership work={letter} isOpen={isOpen} action={submitLetters} timeZone={timeZone} locale={locale} />
        </div>
        <div className={detail.column}>
          <ActionForm action={submitLetters} locale={locale}>
            <Panel title={t('work.lastError')}>
              <div className={detail.entry}>
                <LetterEvidence letter={letter} locale={locale} />
              </div>
              {isOpen && <Endings id={id} locale={locale} />}
            </Panel>
          </ActionForm>
          <Notes notes={notes} id={id} action={submitLetterNote} timeZone={timeZone} locale={locale} />
        </div>
      </div>
    </>
  );
}
