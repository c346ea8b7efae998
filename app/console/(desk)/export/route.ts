import { chosenLocale } from '@/app/_shared/language';
import { requirePermission } from '@/app/console/access';
import { findingTranslator } from '@/lib/i18n/messages/finding';
import { database } from '@/lib/store/database';
import { listMerchants } from '@/lib/store/merchants';
import { exportPayments } from '@/lib/support/list-export';
import { FILTER_NAMES, readFilter } from '@/lib/support/list-filter';
import { logStaffAction } from '@/lib/support/staff-log';
import { csvDownload } from '../csv-download';
import { filled } from '../query';

export async function GET(request: Request): Promise<Response> {
  const operator = await requirePermission('payments.export');
  const typed = filled(Object.fromEntries(new URL(request.url).searchParams), FILTER_NAMES);
  const filter = readFilter(typed, await listMerchants(database()));
  if (typeof filter === 'string') {
    return new Response(findingTranslator(await chosenLocale())(`list.problem.${filter}`), { status: 400 });
  }
  // Before the first row, so that a download that is broken off is on record too.
  await logStaffAction(database(), operator, 'payments.exported', { merchantId: filter.merchantId, detail: typed });
  return csvDownload(`payments_${new Date().toISOString().slice(0, 10)}`, exportPayments(database(), filter));
}
