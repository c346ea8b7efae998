import { normalizeDigits } from '@/lib/domain/digits';
import { looksLikeCardNumber } from '@/lib/ui/card/parse';

const MAX_EMAIL_CHARACTERS = 254;
// No looser than the server's rule: an address that it refused would cost the customer an attempt.
const EMAIL = /^[^\s@"\p{C}]{1,64}@[^\s@.\p{C}]+(\.[^\s@.\p{C}]+)+$/u;

type ParsedEmail = { email: string | undefined } | { error: 'email_invalid' | 'email_is_card' };

/** The box is optional, so leaving it empty is no error. */
export function parseEmail(text: string): ParsedEmail {
  const email = normalizeDigits(text).trim();
  if (!email) return { email: undefined };
  if (looksLikeCardNumber(email)) return { error: 'email_is_card' };
  return email.length <= MAX_EMAIL_CHARACTERS && EMAIL.test(email) ? { email } : { error: 'email_invalid' };
}
