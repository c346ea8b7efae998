import type { Locale } from '@/lib/domain/locale';

export function merchantName(merchant: { name: string; nameAr: string | null }, locale: Locale): string {
  return (locale === 'ar' && merchant.nameAr) || merchant.name;
}
