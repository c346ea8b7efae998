import { translatorOf } from '@/lib/i18n/translator';
import { ar } from './ar';
import { en } from './en';
import { proofAr } from './proof-ar';
import { proofEn } from './proof-en';

export const deskTranslator = translatorOf({ ...en, proof: proofEn }, { ...ar, proof: proofAr });
