import { type ComponentProps, type ReactNode, useId } from 'react';
import field from '@/lib/ui/field.module.css';

export interface Labels {
  label: string;
  hint?: string;
  error?: string | null;
}

type Ties = Pick<ComponentProps<'input'>, 'id' | 'aria-invalid' | 'aria-describedby'>;

/** Puts a label above a control and its hint or error below, and gives the control what ties it to them. */
export function Labelled({ label, hint, error, children }: Labels & { children(ties: Ties): ReactNode }): ReactNode {
  const id = useId();
  const note = error ?? hint;
  return (
    <div className={field.field}>
      <label className={field.label} htmlFor={id}>
        {label}
      </label>
      {children({ id, 'aria-invalid': error ? true : undefined, 'aria-describedby': note && `${id}-note` })}
      {note && (
        <p id={`${id}-note`} className={error ? field.error : field.hint}>
          {note}
        </p>
      )}
    </div>
  );
}
