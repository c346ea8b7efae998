import Link from 'next/link';
import type { ReactNode } from 'react';
import { chosenLocale } from '@/app/_shared/language';
import { consoleTranslator } from '@/lib/i18n/messages/console';

export default async function ConsoleNotFound(): Promise<ReactNode> {
  const t = consoleTranslator(await chosenLocale());
  return (
    <>
      <h1>{t('missing.title')}</h1>
      <p>{t('missing.detail')}</p>
      <Link href="/console">{t('search.title')}</Link>
    </>
  );
}
