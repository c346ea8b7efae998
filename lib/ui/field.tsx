import type { ComponentProps, ReactNode } from 'react';
import styles from './field.module.css';

interface FieldProps extends ComponentProps<'input'> {
  id: string;
  label: ReactNode;
  hint?: ReactNode;
  error?: ReactNode;
  /** Shown inside the box, at its end. */
  adornment?: ReactNode;
}

/** A labelled input, tied to its hint or its error for screen readers. */
export function Field({ label, hint, error, adornment, ...input }: FieldProps): ReactNode {
  const note = error || hint;
  const noteId = `${input.id}-note`;
  return (
    <div className={styles.field}>
      <label className={styles.label} htmlFor={input.id}>
        {label}
      </label>
      <div className={styles.control}>
        <input
          className={styles.input}
          aria-invalid={error ? true : undefined}
          aria-describedby={note ? noteId : undefined}
          {...input}
        />
        {adornment && <span className={styles.adornment}>{adornment}</span>}
      </div>
      {note && (
        <p id={noteId} className={error ? styles.error : styles.hint}>
          {note}
        </p>
      )}
    </div>
  );
}
