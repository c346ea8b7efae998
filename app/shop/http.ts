import { PROBLEMS } from '@/lib/contract/problems';
import { readBytes } from '@/lib/http/input';
import { WrongRequest } from '@/lib/http/problem';
import { requireApiKey } from './marra';

export function seeOther(location: string): Response {
  return new Response(null, { status: 303, headers: { location } });
}

/** A route of the shop that takes a body, and stops reading one that is too large. */
export function postRoute(
  handle: (body: string, request: Request) => Promise<Response> | Response,
): (request: Request) => Promise<Response> {
  return async (request) => {
    requireApiKey();
    try {
      return await handle(Buffer.from(await readBytes(request)).toString(), request);
    } catch (error) {
      if (error instanceof WrongRequest) return new Response(null, { status: PROBLEMS[error.code].status });
      throw error;
    }
  };
}
