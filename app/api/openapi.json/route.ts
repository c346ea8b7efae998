import { route } from '@/lib/http/route';
import { servedDocument } from '@/lib/http/served-document';

export const GET = route(async () => ({ status: 200, body: servedDocument() }));
