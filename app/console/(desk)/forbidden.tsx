import type { ReactNode } from 'react';
import { chosenLocale } from '@/app/_shared/language';
import { accessTranslator } from '@/lib/i18n/messages/access';

export default async function Forbidden(): Promise<ReactNode> {
  const t = accessTranslator(await chosenLocale());
  return (
    <>
      <h1>{t('forbidden.title')}</h1>
      <p>{t('forbidden.detail')}</p>
      <a href="/console">{t('forbidden.back')}</a>
    </>
  );
}
