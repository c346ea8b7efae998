/** @type {import('next').NextConfig} */
const config = {
  poweredByHeader: false,
  // `npm run dev` should write no files into the checkout, and no payment page's token to the terminal.
  agentRules: false,
  logging: { incomingRequests: false },
  experimental: {
    // There is no single root layout for a 404 to sit in, and the console refuses a role with `forbidden()`.
    globalNotFound: true,
    authInterrupts: true,
    proxyClientMaxBodySize: '2mb',
    // By default the payment page's first paint waits for the console's styles too. Smaller files are slower still: a
    // browser asks for six at a time. `npm run bench -- checkout-page` shows either.
    cssChunking: { type: 'graph', requestCost: 50_000 },
  },
  // The Content-Security-Policy needs a nonce for each request, so it is set in proxy.ts.
  headers: async () => [
    {
      source: '/((?!api/).*)',
      headers: [
        { key: 'X-Frame-Options', value: 'DENY' },
        { key: 'X-Content-Type-Options', value: 'nosniff' },
        { key: 'Referrer-Policy', value: 'no-referrer' },
      ],
    },
    // Under no-referrer a plain form is posted with `Origin: null`, which these areas rightly refuse.
    { source: '/(console|shop)/:path*', headers: [{ key: 'Referrer-Policy', value: 'same-origin' }] },
  ],
  // `npm run typecheck` does this; repeating it would slow every first start.
  typescript: { ignoreBuildErrors: true },
};

export default config;
