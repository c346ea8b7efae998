import { chosenLocale } from '@/app/_shared/language';
import { requirePermission } from '@/app/console/access';
import { journal } from '@/lib/books/statement/journal';
import { database } from '@/lib/store/database';
import { listMerchants } from '@/lib/store/merchants';
import { logStaffAction } from '@/lib/support/staff-log';
import { csvDownload } from '../../csv-download';
import { loggedFacts, readAsked, STATEMENTS } from '../asked';
import { problemText } from '../problem-text';

export async function GET(request: Request): Promise<Response> {
  const operator = await requirePermission('books', STATEMENTS);
  const query = Object.fromEntries(new URL(request.url).searchParams);
  const asked = readAsked(query, await listMerchants(database()), new Date());
  if (typeof asked === 'string') return new Response(problemText(asked, await chosenLocale()), { status: 400 });

  const { merchant, period } = asked;
  await logStaffAction(database(), operator, 'books.journal_exported', loggedFacts(asked));
  return csvDownload(`journal_${period.from}_${period.to}_${merchant.id}`, journal(database(), merchant.id, period));
}
