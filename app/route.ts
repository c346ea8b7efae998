import { redirect } from 'next/navigation';
import { settings } from '@/lib/platform/settings';

export function GET(): never {
  redirect(settings().mode === 'sandbox' ? '/shop' : '/console');
}
