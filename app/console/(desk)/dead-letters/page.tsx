import type { ReactNode } from 'react';
import { chosenLocale } from '@/app/_shared/language';
import { requirePermission } from '@/app/console/access';
import { ActionForm } from '@/app/console/action-form';
import { titled } from '@/app/console/title';
import type { Locale } from '@/lib/domain/locale';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { database } from '@/lib/store/database';
import { QUEUES } from '@/lib/store/queues';
import { listLetters, openLettersByQueue } from '@/lib/support/dead-letters';
import button from '@/lib/ui/button.module.css';
import { Choice } from '../choice';
import detail from '../detail.module.css';
import { Heading } from '../heading';
import { Pages } from '../pages';
import { Nothing, Panel } from '../panel';
import { type Query, word } from '../query';
import { Filters, HandOver } from '../queue';
import shared from '../queue.module.css';
import { submitLetters } from './actions';
import { Dismissal, Letter } from './letter';
import styles from './letters.module.css';
import { SelectPage } from './select-page';

const PATH = '/console/dead-letters';
const STATES = ['open', 'replayed', 'dismissed'] as const;

export const generateMetadata = titled(consoleTranslator, 'letters.title');

async function Queues({ locale }: { locale: Locale }): Promise<ReactNode> {
  const t = consoleTranslator(locale);
  const queues = await openLettersByQueue(database());
  if (queues.length === 0) return null;
  return (
    <Panel title={t('letters.queues')}>
      {queues.map(({ queue, count }) => (
        <div key={queue} className={styles.queue}>
          <bdi>{queue}</bdi>
          <strong>{count}</strong>
          <button className={button.quiet} type="submit" name="queue" value={queue}>
            {t('letters.replayQueue')}
            <span className="visually-hidden">: {queue}</span>
          </button>
        </div>
      ))}
    </Panel>
  );
}

function Selection({ locale }: { locale: Locale }): ReactNode {
  const t = consoleTranslator(locale);
  return (
    <div className={detail.entry}>
      <div className={styles.selection}>
        <div className={shared.controls}>
          <button className={button.primary} type="submit">
            {t('letters.replaySelected')}
          </button>
        </div>
        <HandOver locale={locale} />
      </div>
      <Dismissal label={t('letters.dismissSelected')} locale={locale} />
      <SelectPage label={t('letters.selectPage')} />
    </div>
  );
}

export default async function DeadLettersPage({ searchParams }: { searchParams: Promise<Query> }): Promise<ReactNode> {
  const operator = await requirePermission('queues.work', PATH);
  const query = await searchParams;
  const state = STATES.find((known) => known === query.state) ?? 'open';
  const queue = QUEUES.find(({ name }) => name === query.queue)?.name;
  const owner = query.owner === 'me' ? operator.email : undefined;
  const { items, nextCursor } = await listLetters(database(), { state, queue, owner, cursor: word(query.after) });

  const locale = await chosenLocale();
  const t = consoleTranslator(locale);
  const states = STATES.map((value) => [value, t(`letters.state.${value}`)] as const);
  const queues = QUEUES.map(({ name }) => [name, name] as const);
  const isOpen = state === 'open';
  return (
    <>
      <Heading title={t('letters.title')} about={t('letters.about')} />
      <Filters isMine={Boolean(owner)} locale={locale}>
        <Choice name="state" label={t('queue.show')} options={states} defaultValue={state} />
        <Choice
          name="queue"
          label={t('letters.queue')}
          options={[['', t('letters.anyQueue')], ...queues]}
          defaultValue={queue}
        />
      </Filters>
      {/* A form of its own, or Enter on a tick box would press its first button and replay a whole queue. */}
      <ActionForm action={submitLetters} locale={locale}>
        {isOpen && <Queues locale={locale} />}
      </ActionForm>
      <ActionForm action={submitLetters} locale={locale}>
        <Panel title={t(`letters.list.${state}`)} note={t('letters.order')}>
          {items.length === 0 ? <Nothing>{t('letters.none')}</Nothing> : isOpen && <Selection locale={locale} />}
          {items.map((letter) => (
            <Letter key={letter.id} letter={letter} isOpen={isOpen} locale={locale} />
          ))}
          <Pages path={PATH} query={query} nextCursor={nextCursor} locale={locale} />
        </Panel>
      </ActionForm>
    </>
  );
}
