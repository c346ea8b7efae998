import type { Locale } from '@/lib/domain/locale';
import { ar } from './ar';
import { en } from './en';

export const TROUBLE_MESSAGES: Record<Locale, typeof en> = { en, ar };
