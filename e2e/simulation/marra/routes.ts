import * as abandon from '@/app/api/checkout/[token]/attempts/[number]/abandon/route';
import * as action from '@/app/api/checkout/[token]/attempts/[number]/action/route';
import * as withdraw from '@/app/api/checkout/[token]/attempts/[number]/withdraw/route';
import * as attempts from '@/app/api/checkout/[token]/attempts/route';
import * as leave from '@/app/api/checkout/[token]/cancel/route';
import * as checkout from '@/app/api/checkout/[token]/route';
import * as cancel from '@/app/api/v1/payments/[id]/cancel/route';
import * as capture from '@/app/api/v1/payments/[id]/capture/route';
import * as refunds from '@/app/api/v1/payments/[id]/refunds/route';
import * as payment from '@/app/api/v1/payments/[id]/route';
import * as payments from '@/app/api/v1/payments/route';
import * as webhooks from '@/app/api/webhooks/[provider]/[account]/route';
import type { RouteHandler } from '@/lib/http/route';
import { MARRA_URL } from '../names';
import type { Letter, Reply } from '../network';

const ROUTES = Object.entries({
  '/api/checkout/[token]': checkout,
  '/api/checkout/[token]/attempts': attempts,
  '/api/checkout/[token]/attempts/[number]/abandon': abandon,
  '/api/checkout/[token]/attempts/[number]/action': action,
  '/api/checkout/[token]/attempts/[number]/withdraw': withdraw,
  '/api/checkout/[token]/cancel': leave,
  '/api/v1/payments': payments,
  '/api/v1/payments/[id]': payment,
  '/api/v1/payments/[id]/cancel': cancel,
  '/api/v1/payments/[id]/capture': capture,
  '/api/v1/payments/[id]/refunds': refunds,
  '/api/webhooks/[provider]/[account]': webhooks,
}).map(([path, handlers]) => ({
  pattern: new RegExp(`^${path.replace(/\[(\w+)\]/g, '(?<$1>\\w+)')}(?:\\?|$)`),
  handlers: handlers as Record<string, RouteHandler<unknown>>,
}));

/** Gives a request to the handler that Next would. */
export async function serveApi(letter: Letter): Promise<Reply> {
  const { path, method } = letter;
  const route = ROUTES.find(({ pattern }) => pattern.test(path));
  if (!route) throw new Error(`No route is simulated for ${path}`);
  const params = Promise.resolve({ ...route.pattern.exec(path)?.groups });
  const response = await route.handlers[method](new Request(MARRA_URL + path, letter), { params });
  return { status: response.status, text: await response.text() };
}
