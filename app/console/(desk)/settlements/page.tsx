import type { ReactNode } from 'react';
import { chosenLocale } from '@/app/_shared/language';
import { requirePermission } from '@/app/console/access';
import { titled } from '@/app/console/title';
import { describeImport } from '@/lib/books/settlement/describe';
import type { ImportResult } from '@/lib/books/settlement/import';
import { MAX_UPLOAD_MB } from '@/lib/books/settlement/upload';
import type { Locale } from '@/lib/domain/locale';
import { formatTime } from '@/lib/i18n/format';
import { merchantName } from '@/lib/i18n/merchant-name';
import { settlementTranslator } from '@/lib/i18n/messages/settlement';
import { database } from '@/lib/store/database';
import { pageOf } from '@/lib/store/page';
import { Field } from '@/lib/ui/field';
import { Choice } from '../choice';
import detail from '../detail.module.css';
import { Heading } from '../heading';
import { Pages } from '../pages';
import { Nothing, Panel } from '../panel';
import { type Query, word } from '../query';
import styles from './settlements.module.css';
import { UploadForm } from './upload-form';

const PATH = '/console/settlements';
const IMPORTS_PER_PAGE = 20;
const NOTATIONS = [
  ['decimal', ['point', 'comma']],
  ['dateOrder', ['dmy', 'mdy']],
  ['units', ['major', 'minor']],
] as const;

export const generateMetadata = titled(settlementTranslator, 'title');

async function Upload({ locale }: { locale: Locale }): Promise<ReactNode> {
  const t = settlementTranslator(locale);
  const accounts = await database().prisma.providerAccount.findMany({
    select: { id: true, provider: true, account: true, merchant: true },
    orderBy: { id: 'desc' },
  });
  const choices = accounts.map(
    ({ id, provider, account, merchant }) =>
      [id, `${merchantName(merchant, locale)} · ${provider} ${account}`] as const,
  );
  const limit = { megabytes: String(MAX_UPLOAD_MB) };
  const words = {
    submit: t('form.submit'),
    working: t('form.working'),
    noAnswer: t('form.noAnswer'),
    tooLarge: t('refusal.large_upload', limit),
  };
  return (
    <UploadForm maxBytes={MAX_UPLOAD_MB * 1024 * 1024} words={words}>
      <Choice label={t('form.account')} name="account" options={choices} />
      <label className={styles.file}>
        {t('form.file', limit)}
        <input type="file" name="file" accept=".csv,.tsv,.txt,.xlsx" required />
      </label>
      {NOTATIONS.map(([name, values]) => (
        <Choice
          key={name}
          label={t(`form.${name}`)}
          name={name}
          options={[['', t('form.fromFile')], ...values.map((value) => [value, t(`form.${value}`)] as const)]}
        />
      ))}
      <Field id="time-zone" name="timeZone" label={t('form.timeZone')} placeholder="Asia/Riyadh" dir="ltr" />
    </UploadForm>
  );
}

export default async function SettlementsPage({ searchParams }: { searchParams: Promise<Query> }): Promise<ReactNode> {
  await requirePermission('books', PATH);
  const [query, locale] = [await searchParams, await chosenLocale()];
  const t = settlementTranslator(locale);
  const found = await database().prisma.settlementImport.findMany({
    where: { id: { lt: word(query.after) } },
    include: { providerAccount: { select: { provider: true, merchant: true } } },
    orderBy: { id: 'desc' },
    take: IMPORTS_PER_PAGE + 1,
  });
  const { items: imports, nextCursor } = pageOf(found, IMPORTS_PER_PAGE);
  return (
    <>
      <Heading title={t('title')} about={t('about')} />
      <div className={styles.panels}>
        <Panel title={t('form.title')}>
          <Upload locale={locale} />
        </Panel>
        <Panel title={t('history.title')}>
          {imports.length === 0 && <Nothing>{t('history.none')}</Nothing>}
          {imports.map(({ id, fileName, importedBy, createdAt, providerAccount: { provider, merchant }, ...row }) => {
            const result = row.result as unknown as ImportResult;
            const when = formatTime(createdAt, 'dateTime', locale, merchant.timeZone);
            return (
              <article key={id} className={detail.entry}>
                <h3>
                  <bdi>{fileName ?? t('history.pull')}</bdi>
                </h3>
                <p className={detail.muted}>
                  {[when, merchantName(merchant, locale), provider, importedBy, id].filter(Boolean).join(' · ')}
                </p>
                {describeImport(result, locale).map((sentence) => (
                  <p key={sentence}>{sentence}</p>
                ))}
                {Object.keys(result.cases).length > 0 && (
                  <a href="/console/cases?kind=settlement">{t('history.cases')}</a>
                )}
              </article>
            );
          })}
          <Pages path={PATH} query={query} nextCursor={nextCursor} locale={locale} />
        </Panel>
      </div>
    </>
  );
}
