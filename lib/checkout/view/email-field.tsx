import type { ComponentProps, ReactNode } from 'react';
import { Field } from '@/lib/ui/field';

export function EmailField(props: ComponentProps<typeof Field>): ReactNode {
  return <Field dir="ltr" inputMode="email" autoComplete="email" autoCapitalize="none" spellCheck={false} {...props} />;
}
