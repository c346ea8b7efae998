import { permitFetch } from '@/app/console/access';
import { database } from '@/lib/store/database';
import { storyVersion } from '@/lib/support/story';

export async function GET(request: Request, { params }: { params: Promise<{ id: string }> }): Promise<Response> {
  const operator = await permitFetch('payments.read', request);
  if (operator instanceof Response) return operator;
  const version = await storyVersion(database(), (await params).id);
  return Response.json({ version }, { headers: { 'cache-control': 'no-store' } });
}
