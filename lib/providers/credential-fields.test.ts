import { expect, test } from 'vitest';
import { en } from '@/lib/i18n/messages/settings/en';
import { credentialFields, credentialsFrom } from './credential-fields';
import { checkCredentials } from './keys';
import { moyasarProvider } from './moyasar/provider';
import { PROVIDERS } from './registry';

test.each(Object.entries(PROVIDERS))(
  'each field of %s has a label, and live mode asks for no address',
  (_name, provider) => {
    const names = (mode: 'live' | 'sandbox') => credentialFields(provider, mode).map(({ name }) => name);
    expect(Object.keys(en.credential)).toEqual(expect.arrayContaining(names('sandbox')));
    expect(names('live')).toEqual(names('sandbox').filter((name) => name !== 'url'));
  },
);

test('a live form gives credentials, unless an address was added to it', () => {
  const form: Record<string, string> = { secretKey: 'sk_live_1', publishableKey: 'pk_live_1', applePay: 'on' };
  const read = () =>
    checkCredentials(
      moyasarProvider,
      credentialsFrom(moyasarProvider, (name) => form[name] ?? ''),
      'live',
    );
  expect(read()).toEqual({ ...form, applePay: true });
  form.url = 'https://elsewhere.example';
  expect(read).toThrow('Live keys go only to the provider');
});
