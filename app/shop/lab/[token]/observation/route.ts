import { chosenLocale } from '@/app/_shared/language';
import { observe } from '@/app/shop/lab/observe';
import { requireRun } from '@/app/shop/lab/runs';

export async function GET(_request: Request, { params }: { params: Promise<{ token: string }> }): Promise<Response> {
  const { payment } = await requireRun(params);
  const observation = await observe(payment, await chosenLocale());
  return observation ? Response.json(observation) : new Response(null, { status: 503 });
}
