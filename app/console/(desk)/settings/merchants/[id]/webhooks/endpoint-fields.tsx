'use client';

import { type ReactNode, use, useState } from 'react';
import { useFeedback } from '@/app/console/(desk)/settings/forms/feedback';
import { Check, Input } from '@/app/console/(desk)/settings/forms/fields';
import { FieldErrors } from '@/app/console/(desk)/settings/forms/form';
import forms from '@/app/console/(desk)/settings/forms/forms.module.css';
import type { EndpointResource } from '@/lib/contract/webhook-endpoints';
import { ANNOUNCEMENT_TYPES } from '@/lib/domain/announcement';
import field from '@/lib/ui/field.module.css';

export function EndpointFields({ endpoint }: { endpoint?: EndpointResource }): ReactNode {
  const { t } = useFeedback();
  const [isEveryType, setIsEveryType] = useState(!endpoint?.event_types);
  const error = use(FieldErrors)?.event_types;
  return (
    <>
      <Input
        name="url"
        label={t('webhooks.url')}
        hint={t('webhooks.urlHint')}
        defaultValue={endpoint?.url}
        type="url"
        dir="ltr"
      />
      <Input name="description" label={t('form.description')} defaultValue={endpoint?.description ?? ''} dir="auto" />
      <Check
        name="everyType"
        label={t('webhooks.everyType')}
        hint={t('webhooks.everyTypeHint')}
        checked={isEveryType}
        onChange={(event) => setIsEveryType(event.target.checked)}
      />
      {!isEveryType && (
        <fieldset className={forms.choices}>
          <legend className={error ? field.error : field.label}>{error ?? t('webhooks.types')}</legend>
          {ANNOUNCEMENT_TYPES.map((type) => (
            <Check
              key={type}
              name="event_types"
              value={type}
              label={type}
              defaultChecked={endpoint?.event_types?.includes(type)}
            />
          ))}
        </fieldset>
      )}
    </>
  );
}
