'use client';

import { type ComponentProps, type ReactNode, use, useId } from 'react';
import { Field } from '@/lib/ui/field';
import field from '@/lib/ui/field.module.css';
import { Choice, type ChoiceProps } from '../../choice';
import { FieldErrors } from './form';
import styles from './forms.module.css';

interface Named {
  name: string;
  label: string;
  hint?: string;
}

export function Input(props: Named & ComponentProps<'input'>): ReactNode {
  return <Field id={useId()} error={use(FieldErrors)?.[props.name]} autoComplete="off" {...props} />;
}

/** Not the password of this site, so a browser is asked neither to fill it in nor to remember it. */
export function SecretInput(props: Named): ReactNode {
  return <Input type="password" dir="ltr" autoComplete="one-time-code" {...props} />;
}

export function Select(props: Named & ChoiceProps): ReactNode {
  return <Choice error={use(FieldErrors)?.[props.name]} {...props} />;
}

export function Check({ label, hint, ...input }: Named & ComponentProps<'input'>): ReactNode {
  const id = useId();
  return (
    <div className={styles.check}>
      <input id={id} type="checkbox" aria-describedby={hint && `${id}-hint`} {...input} />
      <label htmlFor={id}>{label}</label>
      {hint && (
        <p id={`${id}-hint`} className={field.hint}>
          {hint}
        </p>
      )}
    </div>
  );
}
