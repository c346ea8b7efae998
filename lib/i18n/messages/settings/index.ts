import { translatorOf } from '@/lib/i18n/translator';
import { ar } from './ar';
import { en } from './en';

export const settingsTranslator = translatorOf(en, ar);
export type SettingsTranslator = ReturnType<typeof settingsTranslator>;
