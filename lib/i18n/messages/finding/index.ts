import { translatorOf } from '@/lib/i18n/translator';
import { ar } from './ar';
import { en } from './en';

export const findingTranslator = translatorOf(en, ar);
export type FindingTranslator = ReturnType<typeof findingTranslator>;
