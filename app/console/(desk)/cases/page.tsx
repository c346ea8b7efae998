import Link from 'next/link';
import type { ReactNode } from 'react';
import { chosenLocale } from '@/app/_shared/language';
import { requirePermission } from '@/app/console/access';
import { titled } from '@/app/console/title';
import { CASE_KINDS } from '@/lib/domain/case';
import type { Locale } from '@/lib/domain/locale';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { database } from '@/lib/store/database';
import { ageText } from '@/lib/support/age';
import { caseSum } from '@/lib/support/case-text';
import { CASE_STATES, listCases, type QueuedCase } from '@/lib/support/cases';
import { Money } from '@/lib/ui/money';
import { Reference } from '@/lib/ui/reference';
import { Choice } from '../choice';
import { Columns } from '../columns';
import { Heading } from '../heading';
import list from '../list.module.css';
import { Pages } from '../pages';
import { Nothing, Panel } from '../panel';
import { type Query, word } from '../query';
import { Filters } from '../queue';

const PATH = '/console/cases';

export const generateMetadata = titled(consoleTranslator, 'cases.title');

function Row({ queued, locale }: { queued: QueuedCase; locale: Locale }): ReactNode {
  const t = consoleTranslator(locale);
  const { id, kind, openedAt, resolvedAt, owner, payment } = queued;
  const sum = caseSum(queued);
  return (
    <tr>
      <th scope="row">
        <Link href={`${PATH}/${id}`} prefetch={false}>
          {t(`caseKind.${kind}`)}
        </Link>
      </th>
      <td className={list.amount}>{sum && <Money {...sum} locale={locale} />}</td>
      <td>
        {payment ? <Reference value={payment.reference} /> : <span className={list.muted}>{t('cases.noPayment')}</span>}
      </td>
      <td className={list.status}>{ageText(openedAt, resolvedAt ?? new Date(), locale)}</td>
      <td className={list.address}>
        <bdi>{owner}</bdi>
      </td>
    </tr>
  );
}

export default async function CasesPage({ searchParams }: { searchParams: Promise<Query> }): Promise<ReactNode> {
  const operator = await requirePermission('queues.work', PATH);
  const query = await searchParams;
  const state = CASE_STATES.find((known) => known === query.state) ?? 'open';
  const kind = CASE_KINDS.find((known) => known === query.kind);
  const owner = query.owner === 'me' ? operator.email : undefined;
  const { items, nextCursor } = await listCases(database(), { state, kind, owner, after: word(query.after) });

  const locale = await chosenLocale();
  const t = consoleTranslator(locale);
  const states = CASE_STATES.map((value) => [value, t(`cases.state.${value}`)] as const);
  const kinds = CASE_KINDS.map((value) => [value, t(`caseKind.${value}`)] as const);
  return (
    <>
      <Heading title={t('cases.title')} about={t('cases.about')} />
      <Filters isMine={Boolean(owner)} locale={locale}>
        <Choice name="state" label={t('queue.show')} options={states} defaultValue={state} />
        <Choice
          name="kind"
          label={t('queue.kind')}
          options={[['', t('queue.anyKind')], ...kinds]}
          defaultValue={kind}
        />
      </Filters>
      <Panel title={t(`cases.list.${state}`)} note={t(`cases.order.${state}`)}>
        {items.length === 0 ? (
          <Nothing>{t('cases.none')}</Nothing>
        ) : (
          <table className={list.list}>
            <Columns
              labels={(['kind', 'amount', 'reference', 'age', 'owner'] as const).map((name) => t(`field.${name}`))}
            />
            <tbody>
              {items.map((queued) => (
                <Row key={queued.id} queued={queued} locale={locale} />
              ))}
            </tbody>
          </table>
        )}
        <Pages path={PATH} query={query} nextCursor={nextCursor} locale={locale} />
      </Panel>
    </>
  );
}
