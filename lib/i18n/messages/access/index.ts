import { translatorOf } from '@/lib/i18n/translator';
import { staffActionsAr } from './actions-ar';
import { staffActionsEn } from './actions-en';
import { ar } from './ar';
import { en } from './en';

export const accessTranslator = translatorOf({ ...en, action: staffActionsEn }, { ...ar, action: staffActionsAr });
