import type { ReactNode } from 'react';
import { usePage } from './context';

/** A sentence that names the merchant, whose name may run the other way. */
export function WithMerchant({ message }: { message: 'backTo' | 'cancel' | 'help' }): ReactNode {
  const { t, merchantName } = usePage();
  return <span>{t.rich(`page.${message}`, { merchant: () => <bdi>{merchantName}</bdi> })}</span>;
}
