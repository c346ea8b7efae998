import type { ReactNode } from 'react';
import { chosenLocale } from '@/app/_shared/language';
import { requirePermission } from '@/app/console/access';
import { titled } from '@/app/console/title';
import { merchantName } from '@/lib/i18n/merchant-name';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { erasureTranslator } from '@/lib/i18n/messages/erasure';
import { database } from '@/lib/store/database';
import { listMerchants } from '@/lib/store/merchants';
import { Choice } from '../../choice';
import { Heading } from '../../heading';
import { submitErasure } from './actions';
import { ErasureForm } from './erasure-form';
import { PATH, WAYS } from './ways';

export const generateMetadata = titled(erasureTranslator, 'title');

export default async function ErasurePage(): Promise<ReactNode> {
  await requirePermission('customers.erase', PATH);
  const locale = await chosenLocale();
  const t = erasureTranslator(locale);
  const merchants = (await listMerchants(database())).map((one) => [one.id, merchantName(one, locale)] as const);
  return (
    <>
      <Heading title={t('title')} about={t('about')} />
      <ErasureForm
        action={submitErasure}
        words={{
          title: t('find.title'),
          value: t('find.value'),
          submit: t('find.submit'),
          noAnswer: consoleTranslator(locale)('noAnswer'),
        }}
        way={<Choice name="by" label={t('find.by')} options={WAYS.map((way) => [way, t(`find.${way}`)])} />}
        merchant={
          <Choice name="merchant" label={t('find.merchant')} options={[['', t('find.everyMerchant')], ...merchants]} />
        }
      />
    </>
  );
}
