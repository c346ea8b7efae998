import { requireRun } from '@/app/shop/lab/runs';
import { endFaults } from '@/app/shop/lab/sandbox';

export async function DELETE(_request: Request, { params }: { params: Promise<{ token: string }> }): Promise<Response> {
  const { payment } = await requireRun(params);
  return new Response(null, { status: (await endFaults(payment.reference)) ? 204 : 503 });
}
