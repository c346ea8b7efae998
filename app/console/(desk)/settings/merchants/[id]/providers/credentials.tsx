import type { ReactNode } from 'react';
import { Check, Input, SecretInput } from '@/app/console/(desk)/settings/forms/fields';
import type { SettingsTranslator } from '@/lib/i18n/messages/settings';
import type { en } from '@/lib/i18n/messages/settings/en';
import { settings } from '@/lib/platform/settings';
import { credentialFields } from '@/lib/providers/credential-fields';
import type { Provider } from '@/lib/providers/port';

/** Always empty: no key comes back out of the database to a page. */
export function Credentials({ provider, t }: { provider: Provider; t: SettingsTranslator }): ReactNode {
  return credentialFields(provider, settings().mode).map(({ name, kind }) => {
    const known = name as keyof typeof en.credential;
    const words = { name, label: t(`credential.${known}.label`), hint: t(`credential.${known}.hint`) };
    if (kind === 'switch') return <Check key={name} {...words} />;
    return kind === 'key' ? (
      <SecretInput key={name} {...words} />
    ) : (
      <Input key={name} {...words} type="url" dir="ltr" />
    );
  });
}
