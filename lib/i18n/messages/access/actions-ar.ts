import type { Translation } from '@/lib/i18n/translation';
import type { staffActionsEn } from './actions-en';

export const staffActionsAr: Translation<typeof staffActionsEn> = {
  payment: {
    asked: 'سؤال المزوّد',
    receipt_resent: 'إعادة إرسال الإيصال',
    result_resent: 'إعادة إرسال النتيجة إلى المتجر',
    noted: 'إضافة ملاحظة',
    canceled: 'طلب إلغاء عملية دفع',
    captured: 'طلب تحصيل عملية دفع',
    refunded: 'طلب استرداد مبلغ',
    given_back: 'طلب إعادة خصم متأخر',
    decided: 'حسم نتيجة يدويًا',
    proof_downloaded: 'تنزيل الإثبات',
  },
  payments: {
    exported: 'تصدير المدفوعات',
  },
  case: {
    opened: 'فتح قضية',
    noted: 'إضافة ملاحظة إلى قضية',
    reassigned: 'إعادة إسناد قضية',
    resolved: 'إغلاق قضية',
    adjusted: 'قيد تعديل محاسبي',
  },
  letters: {
    noted: 'إضافة ملاحظة إلى مهمة متعثرة',
    replayed: 'إعادة تشغيل مهام متعثرة',
    dismissed: 'استبعاد مهام متعثرة',
    reassigned: 'إعادة إسناد مهام متعثرة',
  },
  books: {
    statement_viewed: 'عرض كشف حساب',
    journal_exported: 'تصدير دفتر اليومية',
    settlement_uploaded: 'رفع ملف تسوية',
    reconciled: 'استيراد التسويات',
    restore_begun: 'بدء التعافي بعد استعادة نسخة احتياطية',
    restored: 'استئناف العمل بعد استعادة نسخة احتياطية',
  },
  link: {
    created: 'إنشاء رابط دفع',
  },
  customer: {
    erased: 'محو بيانات عميل',
  },
  merchant: {
    created: 'إضافة تاجر',
    updated: 'تعديل تاجر',
    branded: 'تعديل هوية تاجر',
  },
  provider: {
    connected: 'ربط حساب مزوّد',
    keys_replaced: 'استبدال مفاتيح حساب مزوّد',
    chosen: 'اختيار حساب المدفوعات الجديدة',
    sharing_changed: 'تغيير مشاركة حساب مزوّد',
    secret_added: 'تعيين سر إشعارات مزوّد',
    secret_retired: 'إيقاف سر إشعارات مزوّد',
  },
  key: {
    created: 'إنشاء مفتاح API',
    rotated: 'تدوير مفتاح API',
    revoked: 'إبطال مفتاح API',
  },
  endpoint: {
    created: 'إضافة عنوان إشعارات',
    updated: 'تعديل عنوان إشعارات',
    deleted: 'حذف عنوان إشعارات',
    tested: 'إرسال حدث تجريبي',
    secret_rotated: 'تدوير سر عنوان إشعارات',
  },
  delivery: {
    resent: 'إعادة إرسال إشعار',
  },
  session: {
    signed_in: 'تسجيل الدخول',
    signed_out: 'تسجيل الخروج',
    password_refused: 'إدخال كلمة مرور خاطئة',
    code_refused: 'إدخال رمز خاطئ',
    refused: 'رفض تسجيل الدخول',
  },
  account: {
    password_changed: 'تغيير كلمة المرور',
    factor_enrolled: 'إعداد التحقق بخطوتين',
    codes_renewed: 'إنشاء رموز احتياطية جديدة',
    sessions_revoked: 'إنهاء جلسات الحساب',
  },
  operator: {
    added: 'إضافة موظف',
    role_changed: 'تغيير دور موظف',
    deactivated: 'إيقاف موظف',
    reactivated: 'إعادة تفعيل موظف',
    sessions_revoked: 'إنهاء جلسات موظف',
    factor_reset: 'إعادة ضبط التحقق بخطوتين لموظف',
    password_reset: 'إعادة ضبط كلمة مرور موظف',
  },
};
