import type { Locale } from '@/lib/domain/locale';

/** `npm test` leaves a test with this tag to `npm run test:slow`. */
export const SLOW = { tag: '@slow' };

/** `npm test` runs such a journey in Arabic alone. Another test must check its screens in both languages. */
export const slowInEnglish = (locale: Locale) => (locale === 'en' ? SLOW : {});
