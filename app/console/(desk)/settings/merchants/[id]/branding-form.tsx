'use client';

import { type ReactNode, useState } from 'react';
import { submitBranding } from '@/app/console/(desk)/settings/actions';
import { useFeedback } from '@/app/console/(desk)/settings/forms/feedback';
import { Check, Input } from '@/app/console/(desk)/settings/forms/fields';
import { Form } from '@/app/console/(desk)/settings/forms/form';
import type { Outcome } from '@/app/console/(desk)/settings/forms/outcome';
import { LOGO_TYPES, MAX_LOGO_BYTES, MAX_LOGO_KB, readColor } from '@/lib/contract/branding';
import { brandPalette } from '@/lib/ui/brand-color';
import styles from './branding.module.css';
import { Preview } from './branding-preview';

/** Where the picker starts: the accent of base.css. */
const DEFAULT_COLOR = '#0b5d52';

interface Props {
  merchantId: string;
  name: string;
  brandColor: string | null;
  logoUrl: string | null;
}

export function BrandingForm({ merchantId, name, brandColor, logoUrl }: Props): ReactNode {
  const { t } = useFeedback();
  const [typed, setTyped] = useState(brandColor ?? '');
  const [file, setFile] = useState<File | null>(null);
  const [isRemoving, setIsRemoving] = useState(false);
  const color = readColor(typed) ?? DEFAULT_COLOR;
  const palette = brandPalette(color);
  const kilobytes = String(MAX_LOGO_KB);

  async function save(form: FormData): Promise<Outcome> {
    // Next would cut off a much larger upload before the action could say why.
    if (file && file.size > MAX_LOGO_BYTES) return { problem: t('refusal.logo_too_large', { kilobytes }) };
    return submitBranding(form);
  }

  return (
    <Form action={save} about={{ merchant: merchantId }} submit={t('branding.save')}>
      <Preview name={name} palette={palette} logo={file ?? (isRemoving ? null : logoUrl)} />
      <div className={styles.color}>
        <Input
          name="color"
          label={t('branding.color')}
          hint={t(palette['--color-accent'] === color ? 'branding.colorHint' : 'branding.darkened')}
          placeholder={DEFAULT_COLOR}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          dir="ltr"
        />
        <input
          type="color"
          aria-label={t('branding.pick')}
          value={color}
          onChange={(event) => setTyped(event.target.value)}
        />
      </div>
      <Input
        className={styles.file}
        type="file"
        name="logo"
        accept={LOGO_TYPES.join()}
        label={t('branding.logo')}
        hint={t('branding.logoHint', { kilobytes })}
        onChange={(event) => setFile(event.target.files?.[0] ?? null)}
      />
      {logoUrl && !file && (
        <Check
          name="removeLogo"
          label={t('branding.removeLogo')}
          checked={isRemoving}
          onChange={(event) => setIsRemoving(event.target.checked)}
        />
      )}
    </Form>
  );
}
