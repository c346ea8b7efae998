import type { Mode } from '@/lib/domain/outcome';
import { SetupRefusal } from '@/lib/platform/setup-error';
import type { Provider } from './port';

const KIND_OF_KEYS: Record<Mode, string> = { sandbox: 'test', live: 'live' };

/** Gives the credentials if they may be used in this mode. It makes no call, and no message repeats a value. */
export function checkCredentials(provider: Provider, given: unknown, mode: Mode): unknown {
  const { data: credentials, error } = provider.credentials.safeParse(given);
  if (error) {
    const faults = error.issues.map(({ path, message }) => `${path.join('.') || 'credentials'}: ${message}`);
    throw new SetupRefusal(
      'keys_malformed',
      `The credentials are not of this provider's shape (${faults.join('; ')}).`,
    );
  }
  const keys = provider.describeKeys(credentials);
  if (!keys) throw new SetupRefusal('keys_malformed', 'The keys are malformed, or mix test and live ones.');
  if (keys.mode !== mode) {
    throw new SetupRefusal(
      'keys_of_other_mode',
      `These are ${KIND_OF_KEYS[keys.mode]} keys, and ${mode} mode takes ${KIND_OF_KEYS[mode]} ones.`,
    );
  }
  if (mode === 'live' && credentials.url) {
    throw new SetupRefusal('keys_with_url', 'Live keys go only to the provider. Leave out "url".');
  }
  return credentials;
}
