import type { Locale } from '@/lib/domain/locale';
import type { FindingTranslator } from '@/lib/i18n/messages/finding';
import type { Overview } from '@/lib/support/overview';
import type { Formats } from './numbers';

/** What every part of the page is given. */
export interface View {
  overview: Overview;
  now: Date;
  locale: Locale;
  t: FindingTranslator;
  format: Formats;
}
