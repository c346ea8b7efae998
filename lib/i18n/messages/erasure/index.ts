import { translatorOf } from '@/lib/i18n/translator';
import { ar } from './ar';
import { en } from './en';

export const erasureTranslator = translatorOf(en, ar);
