import type { ReactNode } from 'react';
import type { SettingsTranslator } from '@/lib/i18n/messages/settings';
import type { MerchantProfile } from '@/lib/store/merchants';
import { Input, Select } from './forms/fields';
import forms from './forms/forms.module.css';

export function MerchantFields({ merchant, t }: { merchant?: MerchantProfile; t: SettingsTranslator }): ReactNode {
  // The list has one name for each zone, and a merchant's may be another.
  const zones = new Set([merchant?.timeZone ?? 'UTC', 'UTC', ...Intl.supportedValuesOf('timeZone')].sort());
  const options = [...zones].map((zone) => [zone, zone.replaceAll('_', ' ')] as const);
  return (
    <>
      <div className={forms.pair}>
        <Input name="name" label={t('merchant.name')} defaultValue={merchant?.name} dir="auto" />
        <Input name="nameAr" label={t('merchant.nameAr')} defaultValue={merchant?.nameAr ?? ''} dir="auto" />
      </div>
      <Select
        name="timeZone"
        label={t('merchant.timeZone')}
        hint={t('merchant.timeZoneHint')}
        options={merchant ? options : [['', t('form.choose')], ...options]}
        defaultValue={merchant?.timeZone}
      />
      <Input
        name="supportEmail"
        label={t('merchant.supportEmail')}
        hint={t('merchant.supportHint')}
        defaultValue={merchant?.supportEmail ?? ''}
        inputMode="email"
        dir="ltr"
      />
      <Input
        name="supportPhone"
        label={t('merchant.supportPhone')}
        defaultValue={merchant?.supportPhone ?? ''}
        type="tel"
        dir="ltr"
      />
    </>
  );
}
