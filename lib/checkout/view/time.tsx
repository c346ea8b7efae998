import type { ReactNode } from 'react';
import { formatTime } from '@/lib/i18n/format';
import { usePage } from './context';

/** In the merchant's time zone, which it names. */
export function Time({ value }: { value: string }): ReactNode {
  const { locale, merchant } = usePage();
  return (
    // A browser may have other locale data than the server.
    <time dateTime={value} suppressHydrationWarning>
      {formatTime(value, 'dateTime', locale, merchant.timeZone)}
    </time>
  );
}
