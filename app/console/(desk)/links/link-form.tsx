'use client';

import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import { type ReactNode, useRef, useState } from 'react';
import type { LinkLifetime } from '@/lib/contract/payment-link';
import type { Currency } from '@/lib/domain/money';
import { useFeedback } from '../settings/forms/feedback';
import { Input, Select } from '../settings/forms/fields';
import { Form } from '../settings/forms/form';
import forms from '../settings/forms/forms.module.css';
import type { Outcome } from '../settings/forms/outcome';
import { submitLink } from './actions';

const KEY_BYTES = 16;

interface Props {
  merchants: { id: string; name: string; currencies: Currency[] }[];
  lifetimes: LinkLifetime[];
  /** What the form starts with. */
  usual: { merchantId?: string; currency: Currency };
}

export function LinkForm({ merchants, lifetimes, usual }: Props): ReactNode {
  const { t } = useFeedback();
  const [merchantId, setMerchantId] = useState(usual.merchantId);
  const merchant = merchants.find(({ id }) => id === merchantId) ?? merchants[0];
  // Drawn here and not by the server, whose page Back would bring again with the key of the last link.
  const key = useRef<string>(null);

  async function create(form: FormData): Promise<Outcome> {
    key.current ??= bytesToHex(randomBytes(KEY_BYTES));
    form.set('key', key.current);
    const outcome = await submitLink(form);
    // The corrected form needs another.
    if ('problem' in outcome && outcome.isKeySpent) key.current = null;
    return outcome;
  }

  const languages = (['', 'ar', 'en'] as const).map(
    (value) => [value, t(`links.languages.${value || 'browser'}`)] as const,
  );
  return (
    <Form action={create} submit={t('links.create')}>
      <Select
        name="merchant"
        label={t('links.merchant')}
        options={merchants.map(({ id, name }) => [id, name])}
        value={merchant?.id}
        onChange={(event) => setMerchantId(event.target.value)}
      />
      <div className={forms.pair}>
        <Input name="amount" label={t('links.amount')} inputMode="decimal" dir="ltr" />
        <Select
          name="currency"
          label={t('links.currency')}
          options={merchant?.currencies.map((code) => [code, code]) ?? []}
          defaultValue={usual.currency}
        />
      </div>
      <Input name="description" label={t('links.description')} hint={t('links.descriptionHint')} dir="auto" />
      <div className={forms.pair}>
        <Input name="order" label={t('links.order')} hint={t('links.orderHint')} dir="auto" />
        <Input name="email" label={t('links.email')} hint={t('links.emailHint')} inputMode="email" dir="ltr" />
      </div>
      <div className={forms.pair}>
        <Select name="language" label={t('links.language')} options={languages} />
        <Select
          name="lifetime"
          label={t('links.lifetime')}
          options={lifetimes.map((name) => [name, t(`links.lifetimes.${name}`)])}
          defaultValue="week"
        />
      </div>
    </Form>
  );
}
