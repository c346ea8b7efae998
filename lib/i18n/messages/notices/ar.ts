import type { Translation } from '@/lib/i18n/translation';
import type { en } from './en';

export const ar: Translation<typeof en> = {
  receipt: { headline: 'تم الدفع بنجاح', sentence: 'دفعت {amount} إلى {merchant}. شكرًا لك.' },
  authorized: {
    headline: 'تمت الموافقة على الدفع',
    sentence: 'وافق البنك على حجز {amount} لصالح {merchant}. لا يُخصم المبلغ إلا عند تأكيد طلبك.',
  },
  attempt_failed: {
    headline: 'لم تنجح إحدى محاولات الدفع',
    sentence: 'لم تنجح محاولة دفع {amount} إلى {merchant}.',
    notCharged: 'لم يُخصم شيء في تلك المحاولة.',
    nextStep: 'إن كنت قد دفعت بعدها فلا يلزمك شيء، وإلا: {step}',
  },
  ended: {
    headline: '{status, select, canceled {أُلغيت عملية الدفع} expired {انتهت مهلة الدفع} other {لم تتم عملية الدفع}}',
    sentence:
      '{status, select, canceled {أُلغيت} expired {انتهت مهلة} other {لم تتم}} عملية دفع {amount} إلى {merchant}.',
    notCharged: 'لم يُخصم شيء في هذه العملية.',
    nextStep: 'إن كنت ما زلت تريد الطلب ولم تدفع بطريقة أخرى، فابدأ من جديد من المتجر.',
  },
  refund: {
    headline: 'أُرسل المبلغ المسترد',
    sentence: 'أُعيد إلى بطاقتك مبلغ {amount} من {merchant}. قد يستغرق ظهوره لدى البنك عدة أيام.',
  },
  refund_failed: {
    headline: 'لم يصل المبلغ المسترد',
    sentence:
      'لم يصل إلى بطاقتك مبلغ {amount} المسترد من {merchant}. إن لم يُرسل إليك مرة أخرى، فتواصل مع التاجر واذكر الرقم المرجعي.',
  },
  reversed: {
    headline: 'عُكست عملية الدفع',
    sentence:
      'عكس مزوّد الدفع {amount} مما دفعته إلى {merchant}، فيعود هذا المبلغ إلى بطاقتك. اسأل التاجر إن كان طلبك ما زال قائمًا.',
  },
  late_money: {
    headline: 'نعيد إليك مبلغك',
    sentence:
      'تبيّن أن محاولة دفع إلى {merchant} ظهرت على أنها لم تنجح قد {money, select, held {حجزت {amount} على} other {خصمت {amount} من}} بطاقتك. نعتذر عن ذلك. لا يُحتسب هذا المبلغ دفعًا، ويُعاد إليك دون أن تطلبه.',
  },
  late_money_returned: {
    headline: 'أُعيد إليك مبلغك',
    sentence:
      '{money, select, held {رفعنا الحجز عن مبلغ {amount} الذي حُجز} other {أعدنا مبلغ {amount} الذي خُصم}} في محاولة دفع لم تنجح إلى {merchant}. قد يستغرق ظهور ذلك لدى البنك عدة أيام.',
  },
  subject: '{headline} · {merchant} · {reference}',
  reference: 'الرقم المرجعي: {reference}',
  status: 'آخر حالة للعملية:',
  mail: { open: 'عرض آخر حالة للعملية', item: '{quantity} × {name}', paid: 'المبلغ المدفوع' },
  alert: {
    headline: 'أمور تحتاج إلى متابعة',
    subject: 'قضايا جديدة: {case}، مهام متعثرة جديدة: {dead_letter}',
    body: 'القضايا الجديدة: {case}. المهام المتعثرة الجديدة: {dead_letter}. أقدمها منذ {age}. ربما حُسم بعضها بعد ذلك.',
    minutes:
      '{count, plural, zero {أقل من دقيقة} one {دقيقة واحدة} two {دقيقتين} few {{count} دقائق} many {{count} دقيقة} other {{count} دقيقة}}',
    hours:
      '{count, plural, zero {أقل من ساعة} one {ساعة واحدة} two {ساعتين} few {{count} ساعات} many {{count} ساعة} other {{count} ساعة}}',
    queue: 'مهمة متعثرة في {queue}',
    open: { case: 'عرض القضايا', dead_letter: 'عرض المهام المتعثرة' },
    kinds: {
      inquiry: 'استفسار',
      overdue: 'نتيجة متأخرة',
      mismatch: 'عدم تطابق',
      late_money: 'خصم متأخر',
      failed_refund: 'استرداد فاشل',
      dispute: 'اعتراض',
      restored: 'بعد الاستعادة',
      unknown_money: 'مبلغ مجهول',
      credentials: 'بيانات اعتماد مرفوضة',
      audit: 'ملاحظة تدقيق',
      settlement: 'فرق في التسوية',
    },
  },
};
