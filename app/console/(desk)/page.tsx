import type { ReactNode } from 'react';
import { chosenLocale } from '@/app/_shared/language';
import { titled } from '@/app/console/title';
import { consoleTranslator } from '@/lib/i18n/messages/console';
import { can } from '@/lib/support/permissions';
import { requirePermission } from '../access';
import { Browse } from './browse';
import type { Query } from './query';
import { Search } from './search';

export const generateMetadata = titled(consoleTranslator, 'search.title');

export default async function SearchPage({ searchParams }: { searchParams: Promise<Query> }): Promise<ReactNode> {
  const operator = await requirePermission('payments.read');
  const [query, locale] = await Promise.all([searchParams, chosenLocale()]);
  return (
    <Search locale={locale} takesFocus={Object.keys(query).length === 0}>
      <Browse query={query} mayExport={can(operator, 'payments.export')} locale={locale} />
    </Search>
  );
}
