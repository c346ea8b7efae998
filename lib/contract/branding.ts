import { normalizeDigits } from '@/lib/domain/digits';

export const LOGO_TYPES = ['image/png', 'image/jpeg', 'image/webp'];
export const MAX_LOGO_KB = 800;
export const MAX_LOGO_BYTES = MAX_LOGO_KB * 1024;

/** `#rrggbb` from three or six hexadecimal digits as people type them, or null. */
export function readColor(typed: string): string | null {
  const digits = /^#?([\da-f]{3}|[\da-f]{6})$/.exec(normalizeDigits(typed).trim().toLowerCase())?.[1];
  if (!digits) return null;
  return `#${digits.length === 3 ? digits.replace(/./g, '$&$&') : digits}`;
}
