import { translatorOf } from '@/lib/i18n/translator';
import { ar } from './ar';
import { en } from './en';

export const shopTranslator = translatorOf(en, ar);
export type ShopTranslator = ReturnType<typeof shopTranslator>;
