import type { ReactNode } from 'react';
import { chosenLocale } from '@/app/_shared/language';
import { erasureTranslator } from '@/lib/i18n/messages/erasure';
import { settingsTranslator } from '@/lib/i18n/messages/settings';
import { Tabs } from './tabs';

export default async function SettingsLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const t = settingsTranslator(await chosenLocale());
  const tabs = [
    { href: '/console/settings', label: t('nav.merchants') },
    { href: '/console/settings/operators', label: t('nav.operators') },
    { href: '/console/settings/erasure', label: erasureTranslator(await chosenLocale())('tab') },
  ];
  return (
    <>
      <Tabs label={t('nav.label')} look="pills" tabs={tabs} />
      {children}
    </>
  );
}
