import { permitFetch } from '@/app/console/access';
import { moveIntent } from '@/lib/contract/console-moves';
import { readBody } from '@/lib/http/input';
import { engine } from '@/lib/payments/engine';
import { submitMove } from '@/lib/support/moves';
import { loadPaymentById } from '@/lib/support/story';

/** A route and not a server action, which a browser can neither time out nor send again by itself. */
export async function POST(request: Request, { params }: { params: Promise<{ id: string }> }): Promise<Response> {
  const operator = await permitFetch('payments.move', request);
  if (operator instanceof Response) return operator;
  const intent = await readBody(request, moveIntent).catch(() => null);
  if (!intent) return new Response(null, { status: 400 });
  const payment = await loadPaymentById(engine(), (await params).id);
  if (!payment) return new Response(null, { status: 404 });
  return Response.json(await submitMove(engine(), operator, payment, intent));
}
