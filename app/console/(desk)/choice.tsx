import type { ComponentProps, ReactNode } from 'react';
import field from '@/lib/ui/field.module.css';
import { Labelled, type Labels } from './labelled';

export interface ChoiceProps extends Labels, Omit<ComponentProps<'select'>, 'id'> {
  options: (readonly [value: string, label: string])[];
}

export function Choice({ label, hint, error, options, ...select }: ChoiceProps): ReactNode {
  return (
    <Labelled label={label} hint={hint} error={error}>
      {(ties) => (
        <select className={field.input} {...ties} {...select}>
          {options.map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}
