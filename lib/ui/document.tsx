import type { ReactNode } from 'react';
import type { Locale } from '@/lib/domain/locale';
import { directionOf } from '@/lib/i18n/locale';
import { fontVariables } from './fonts';
import { steadyFontVariables } from './steady-fonts';
import './base.css';

interface DocumentProps {
  locale: Locale;
  /** For a page on which nothing may move. On a slow connection it keeps the device's own font. */
  steady?: boolean;
  children: ReactNode;
}

/** The html shell of every page. Each area has a root layout of its own, and chooses its own language. */
export function Document({ locale, steady = false, children }: DocumentProps): ReactNode {
  return (
    <html lang={locale} dir={directionOf(locale)} className={steady ? steadyFontVariables : fontVariables}>
      <body>{children}</body>
    </html>
  );
}
