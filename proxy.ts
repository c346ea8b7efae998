import { type NextRequest, NextResponse } from 'next/server';
import { contentSecurityPolicy } from '@/lib/http/content-security-policy';
import { plainPage } from '@/lib/http/plain-page';
import { preferredLocale } from '@/lib/i18n/accept-language';
import { engine } from '@/lib/payments/engine';
import { randomHex } from '@/lib/platform/ids';
import { settings } from '@/lib/platform/settings';
import type { BrowserSetup } from '@/lib/providers/port';

const HSTS_SECONDS = 365 * 86_400;

// The API and the inbox's mail set their own headers, and are spared this step. It would buffer an upload.
export const config = { matcher: '/((?!api/|_next/static/|console/inbox/[^/]+/html$|console/settlements/upload$).*)' };

async function extraSources(pathname: string): Promise<BrowserSetup['sources']> {
  // The inbox frames a mail, and is reached from the console's other pages without a new document.
  if (pathname.startsWith('/console') && settings().mode === 'sandbox') return { frame: ["'self'"] };
  // The demo shop's failure lab shows the same card form.
  const token = pathname.match(/^\/(?:pay|shop\/lab)\/([\w-]+)$/)?.[1];
  if (!token) return {};
  try {
    const payment = await engine().store.loadPayment({ token });
    if (!payment) return {};
    const { sources } = (await engine().accounts.get(payment.providerAccountId)).browserSetup;
    // A payment with no card form still needs the provider's script, if it has one, for 3-D Secure.
    return payment.flow === 'checkout' || sources.script ? sources : {};
  } catch {
    // The page is about to meet the same trouble. It logs it, and has proper words for the customer.
    return {};
  }
}

/** While Marra is paused, no page may speak from what the database has forgotten, and no form may act on it. */
async function forward(headers: Headers, nonce: string): Promise<NextResponse> {
  const isPaused = await engine()
    .pause?.isOn()
    .catch(() => false);
  if (!isPaused) return NextResponse.next({ request: { headers } });
  const page = plainPage('paused', preferredLocale(headers.get('accept-language')), nonce);
  return new NextResponse(page, { status: 503, headers: { 'content-type': 'text/html; charset=utf-8' } });
}

/** The headers of a page that depend on the request or on settings. The fixed ones are in next.config.js. */
export async function proxy(request: NextRequest): Promise<NextResponse> {
  const { publicUrl } = settings();
  const nonce = randomHex();
  const policy = contentSecurityPolicy({
    nonce,
    publicUrl,
    sources: await extraSources(request.nextUrl.pathname),
    development: process.env.NODE_ENV === 'development',
  });

  // Next finds the nonce for its own scripts in the request's copy of the policy.
  const headers = new Headers(request.headers);
  headers.set('content-security-policy', policy);
  const response = await forward(headers, nonce);
  response.headers.set('content-security-policy', policy);
  response.headers.set('cache-control', 'no-store');
  if (publicUrl.startsWith('https:')) response.headers.set('strict-transport-security', `max-age=${HSTS_SECONDS}`);
  return response;
}
