import { translatorOf } from '@/lib/i18n/translator';
import { ar } from './ar';
import { en } from './en';
import { statementAr } from './statement-ar';
import { statementEn } from './statement-en';
import { timelineAr } from './timeline-ar';
import { timelineEn } from './timeline-en';
import { workAr } from './work-ar';
import { workEn } from './work-en';

export const consoleTranslator = translatorOf(
  { ...en, ...workEn, ...statementEn, timeline: timelineEn },
  { ...ar, ...workAr, ...statementAr, timeline: timelineAr },
);
export type ConsoleTranslator = ReturnType<typeof consoleTranslator>;
