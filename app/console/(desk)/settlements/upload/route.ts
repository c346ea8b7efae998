import { chosenLocale } from '@/app/_shared/language';
import { permitFetch } from '@/app/console/access';
import { describeImport } from '@/lib/books/settlement/describe';
import { ImportRefusal } from '@/lib/books/settlement/refusal';
import { importUpload } from '@/lib/books/settlement/upload';
import { engine } from '@/lib/payments/engine';
import { logOnConnection } from '@/lib/support/staff-log';

export async function POST(request: Request): Promise<Response> {
  const operator = await permitFetch('books', request);
  if (operator instanceof Response) return operator;
  if (request.headers.get('content-type') !== 'application/octet-stream') return new Response(null, { status: 415 });
  const locale = await chosenLocale();
  try {
    const { name, account } = Object.fromEntries(new URL(request.url).searchParams);
    const facts = { subject: name, detail: { account } };
    const result = await importUpload(engine(), request, {
      by: operator.email,
      alongside: (client) => logOnConnection(client, operator, 'books.settlement_uploaded', facts),
    });
    return Response.json({ message: describeImport(result, locale).join(' · '), isProblem: false });
  } catch (error) {
    if (!(error instanceof ImportRefusal)) throw error;
    return Response.json({ message: error.describe(locale), isProblem: true }, { status: 422 });
  }
}
