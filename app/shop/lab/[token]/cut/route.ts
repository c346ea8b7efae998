// Where the browser's requests go while its connection is down. None of them gets a whole reply.
import { setImmediate } from 'node:timers/promises';
import { POST as attempt } from '@/app/api/checkout/[token]/attempts/route';
import { requireRun } from '@/app/shop/lab/runs';

type Context = { params: Promise<{ token: string }> };

/** A handler cannot reach its socket, but the server destroys it when a body that has begun is aborted. */
function hangUp(): Response {
  const body = new ReadableStream({
    start: (stream) => stream.enqueue(Buffer.from('{')),
    async pull(stream): Promise<void> {
      // The first byte has to leave first. With none, a browser would quietly send the request again by itself.
      await setImmediate();
      stream.error(new DOMException('The failure lab cut this connection', 'AbortError'));
    },
  });
  return new Response(body);
}

/** Lost before it reaches Marra. */
export async function GET(_request: Request, { params }: Context): Promise<Response> {
  await requireRun(params);
  return hangUp();
}

/** An attempt. Where only replies are lost, Marra's own handler runs it to the end first. */
export async function POST(request: Request, context: Context): Promise<Response> {
  const { fault } = await requireRun(context.params);
  if (fault === 'reply_lost') await attempt(request, context);
  return hangUp();
}
