import { once } from 'node:events';
import { pollQuery } from '@/lib/contract/requests';
import { customerRoute, loadForPoll } from '@/lib/http/customer';
import { readQuery } from '@/lib/http/input';
import { checkoutOf } from '@/lib/payments/checkout-page';

/** Shorter than the idle timeouts of common proxies and mobile networks. */
const LONG_POLL_MS = 20_000;

export const GET = customerRoute(async ({ engine, request, payment }) => {
  const { after_version: seen = 0 } = readQuery(request, pollQuery);
  if (payment.version > seen || request.signal.aborted) return { status: 200, body: await checkoutOf(engine, payment) };
  const latest = await engine.watcher.until(payment, {
    isDone: ({ version }) => version > seen,
    timeoutMs: LONG_POLL_MS,
    // A page that has hung up gives its place back.
    orAfter: once(request.signal, 'abort'),
  });
  return { status: 200, body: await checkoutOf(engine, latest) };
}, loadForPoll);
