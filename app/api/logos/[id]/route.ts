import { database } from '@/lib/store/database';

const LOGO_ID = /^logo_[0-9a-f]{28}$/;
const CACHE_SECONDS = 365 * 86_400;

/** Public, as the checkout is. A new logo has a new id, so a reply never goes stale. */
export async function GET(_request: Request, { params }: { params: Promise<{ id: string }> }): Promise<Response> {
  const { id } = await params;
  const logo = LOGO_ID.test(id) && (await database().prisma.merchantLogo.findUnique({ where: { id } }));
  if (!logo) return new Response(null, { status: 404 });
  return new Response(logo.png, {
    headers: {
      'content-type': 'image/png',
      'cache-control': `public, max-age=${CACHE_SECONDS}, immutable`,
      'content-security-policy': "default-src 'none'; sandbox",
      'x-content-type-options': 'nosniff',
    },
  });
}
