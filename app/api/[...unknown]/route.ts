import { WrongRequest } from '@/lib/http/problem';
import { route } from '@/lib/http/route';

/** A program gets a problem that it can read, and no page is rendered for it. */
const notFound = route(async () => {
  throw new WrongRequest('not_found', { detail: 'The API has no such path' });
});

export { notFound as DELETE, notFound as GET, notFound as PATCH, notFound as POST, notFound as PUT };
