import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { FORM_REFERRER } from '@/app/_shared/forms';
import { chosenLocale } from '@/app/_shared/language';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { Document } from '@/lib/ui/document';

export async function generateMetadata(): Promise<Metadata> {
  const name = consoleTranslator(await chosenLocale())('shell.title');
  return {
    title: { default: name, template: `%s · ${name}` },
    robots: { index: false },
    referrer: FORM_REFERRER,
  };
}

export default async function ConsoleLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  return <Document locale={await chosenLocale()}>{children}</Document>;
}
