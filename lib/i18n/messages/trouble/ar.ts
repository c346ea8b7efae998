import type { Translation } from '@/lib/i18n/translation';
import type { en } from './en';

export const ar: Translation<typeof en> = {
  notFound: {
    headline: 'لا توجد صفحة بهذا العنوان',
    sentence: 'تأكد من نسخ الرابط كاملًا. إن كنت تُجري عملية دفع، فاسأل التاجر قبل أن تدفع مرة أخرى.',
  },
  error: {
    headline: 'يتعذّر عرض هذه الصفحة الآن',
    sentence: 'إن كنت تُجري عملية دفع، فلا تدفع مرة أخرى. أعد تحميل الصفحة لمعرفة حالة العملية.',
  },
  paused: {
    headline: 'عمليات الدفع متوقفة مؤقتًا',
    sentence: 'إن كنت تُجري عملية دفع، فلا تدفع مرة أخرى. احتفظ بهذا الرابط، وافتحه لاحقًا لمعرفة حالة العملية.',
  },
  noAnswer: 'لم يصل رد. أعد المحاولة.',
  reload: 'إعادة التحميل',
};
