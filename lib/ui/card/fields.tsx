import { type ComponentProps, type ReactNode, type Ref, useImperativeHandle, useRef, useState } from 'react';
import type { CheckoutTranslator } from '@/lib/i18n/messages/checkout';
import { Field } from '@/lib/ui/field';
import styles from './fields.module.css';
import { type Brand, brandOf, type CardField, type CardText, digitsOf, formatExpiry, formatNumber } from './parse';

export interface CardFieldsHandle {
  read(): CardText;
  fill(text: CardText): void;
}

interface CardFieldsProps {
  t: CheckoutTranslator;
  /** Messages by the id of their input. */
  errors: Record<string, string>;
  ref: Ref<CardFieldsHandle>;
}

const FORMATS = { number: formatNumber, expiry: formatExpiry, cvc: digitsOf };

export function cardInputId(field: CardField): string {
  return `card-${field}`;
}

/** Rewrites the box as it is typed in, and leaves the caret with the same digits after it. */
function reformat(input: HTMLInputElement, format: (text: string) => string): void {
  const formatted = format(input.value);
  if (formatted === input.value) return;
  const digitsAfter = digitsOf(input.value.slice(input.selectionEnd ?? input.value.length)).length;
  const caret = formatted.search(new RegExp(`(\\D*\\d){${digitsAfter}}$`));
  input.value = formatted;
  input.setSelectionRange(caret, caret);
}

/**
 * Card boxes for a provider that tokenizes over HTTP. No input has a `name`, so no form can submit them.
 * They are uncontrolled, which keeps what was typed before the scripts arrived.
 */
export function CardFields({ t, errors, ref }: CardFieldsProps): ReactNode {
  const inputs = useRef<Partial<Record<CardField, HTMLInputElement | null>>>({});
  const [brand, setBrand] = useState<Brand>();
  const textOf = (field: CardField): string => inputs.current[field]?.value ?? '';

  useImperativeHandle(ref, () => ({
    read: () => ({ number: textOf('number'), expiry: textOf('expiry'), cvc: textOf('cvc'), name: textOf('name') }),
    fill(text: CardText): void {
      for (const [field, input] of Object.entries(inputs.current)) {
        if (!input) continue;
        input.value = text[field as CardField];
        input.dispatchEvent(new Event('input', { bubbles: true }));
      }
    },
  }));

  const box = (field: CardField): ComponentProps<typeof Field> => ({
    id: cardInputId(field),
    label: t(`card.${field}`),
    error: errors[cardInputId(field)],
    spellCheck: false,
    required: true,
    ref: (input) => {
      inputs.current[field] = input;
    },
  });
  const digitBox = (field: keyof typeof FORMATS): ComponentProps<typeof Field> => ({
    ...box(field),
    dir: 'ltr',
    inputMode: 'numeric',
    onInput: ({ currentTarget: input, nativeEvent }) => {
      // A deletion in the middle is half of a correction. Tidying then would turn "1 / 28" into "01 / 28".
      const isCorrecting = nativeEvent.inputType?.startsWith('delete') && input.selectionEnd !== input.value.length;
      if (!isCorrecting) reformat(input, FORMATS[field]);
      setBrand(brandOf(textOf('number')));
    },
  });

  return (
    <div className={styles.fields}>
      <Field
        {...digitBox('number')}
        autoComplete="cc-number"
        adornment={brand && <span className={styles.brand}>{brand.name}</span>}
      />
      <div className={styles.pair}>
        <Field {...digitBox('expiry')} autoComplete="cc-exp" placeholder="MM / YY" hint={t('card.expiryHint')} />
        <Field
          {...digitBox('cvc')}
          autoComplete="cc-csc"
          hint={t(brand?.cvcLength === 4 ? 'card.cvcHintFour' : 'card.cvcHintThree')}
        />
      </div>
      <Field {...box('name')} autoComplete="cc-name" dir="auto" autoCapitalize="words" />
    </div>
  );
}
