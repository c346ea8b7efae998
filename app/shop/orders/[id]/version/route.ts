import { requireApiKey } from '@/app/shop/marra';
import { paymentOfOrder } from '@/app/shop/orders';

export async function GET(_request: Request, { params }: { params: Promise<{ id: string }> }): Promise<Response> {
  requireApiKey();
  const payment = await paymentOfOrder((await params).id);
  if (typeof payment === 'string') return new Response(null, { status: payment === 'missing' ? 404 : 503 });
  return Response.json({ version: payment.version });
}
