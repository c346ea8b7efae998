import type { BrowserSetup } from '@/lib/providers/port';

export interface PolicyParts {
  nonce: string;
  publicUrl: string;
  /** The provider's origins, on the one page that shows its card form. */
  sources: BrowserSetup['sources'];
  /** Next's development tools evaluate code and inject styles. */
  development: boolean;
}

/** Nothing loads, runs or connects unless it is named here. */
export function contentSecurityPolicy({ nonce, publicUrl, sources, development }: PolicyParts): string {
  const thisPage = `'nonce-${nonce}'`;
  const directives = {
    'default-src': ["'none'"],
    'script-src': [thisPage, "'strict-dynamic'", ...(sources.script ?? []), ...(development ? ["'unsafe-eval'"] : [])],
    'style-src': ["'self'", development ? "'unsafe-inline'" : thisPage],
    'img-src': ["'self'"],
    'font-src': ["'self'"],
    'connect-src': ["'self'", ...(sources.connect ?? [])],
    'frame-src': sources.frame ?? ["'none'"],
    // This also governs where a form's reply may redirect, and the shop's redirects to a link built from PUBLIC_URL.
    'form-action': ["'self'", new URL(publicUrl).origin],
    'base-uri': ["'none'"],
    'frame-ancestors': ["'none'"],
  };
  return Object.entries(directives)
    .map(([name, values]) => [name, ...values].join(' '))
    .join('; ');
}
