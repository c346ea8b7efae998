import Link from 'next/link';
import type { ReactNode } from 'react';
import { chosenLocale } from '@/app/_shared/language';
import { titled } from '@/app/console/title';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { database } from '@/lib/store/database';
import { listInbox } from '@/lib/store/inbox';
import { ageText } from '@/lib/support/age';
import { Columns } from '../columns';
import { Heading } from '../heading';
import list from '../list.module.css';
import { Pages } from '../pages';
import { Nothing, Panel } from '../panel';
import { type Query, word } from '../query';
import { INBOX, requireInbox } from './access';

const MESSAGES_PER_PAGE = 50;

export const generateMetadata = titled(consoleTranslator, 'inbox.title');

export default async function InboxPage({ searchParams }: { searchParams: Promise<Query> }): Promise<ReactNode> {
  await requireInbox();
  const query = await searchParams;
  const paymentId = word(query.payment);
  const { items, nextCursor } = await listInbox(database(), {
    paymentId,
    after: word(query.after),
    limit: MESSAGES_PER_PAGE,
  });

  const locale = await chosenLocale();
  const t = consoleTranslator(locale);
  return (
    <>
      <Heading title={t('inbox.title')} about={t('inbox.about')} />
      <Panel title={t(paymentId ? 'inbox.ofPayment' : 'inbox.list')} note={t('inbox.order')}>
        {items.length === 0 ? (
          <Nothing>{t(paymentId ? 'inbox.noneOfPayment' : 'inbox.none')}</Nothing>
        ) : (
          <table className={list.list}>
            <Columns labels={(['subject', 'age', 'to'] as const).map((name) => t(`field.${name}`))} />
            <tbody>
              {items.map(({ id, subject, to, createdAt }) => (
                <tr key={id}>
                  <th scope="row" className={list.subject}>
                    <Link href={`${INBOX}/${id}`} prefetch={false}>
                      <bdi>{subject}</bdi>
                    </Link>
                  </th>
                  <td className={list.muted}>{ageText(createdAt, new Date(), locale)}</td>
                  <td className={list.address}>
                    <bdi>{to}</bdi>
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
        <Pages path={INBOX} query={query} nextCursor={nextCursor} locale={locale} />
      </Panel>
    </>
  );
}
