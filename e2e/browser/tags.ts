import type { Locale } from '@/lib/domain/locale';

/** `npm test` leaves a test with this tag to `npm run test:slow`. */
export const SLOW = { tag: '@slow' };

/** For a journey with no screen of its own: other tests check all that it shows, in both languages. */
export const slowInEnglish = (locale: Locale) => (locale === 'en' ? SLOW : {});
