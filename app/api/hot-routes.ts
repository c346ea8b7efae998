import type { HotRoute } from '@/lib/http/hot-route';
import * as attempts from './checkout/[token]/attempts/route';
import * as checkout from './checkout/[token]/route';
import * as payment from './v1/payments/[id]/route';
import * as payments from './v1/payments/route';
import * as providerWebhooks from './webhooks/[provider]/[account]/route';

/**
 * The routes that every payment passes. Marra's own server calls these handlers itself, because Next's
 * pipeline costs more than they do. They stay ordinary routes, which Next serves when it runs alone.
 */
export const HOT_ROUTES: HotRoute[] = [
  { path: '/api/v1/payments', handlers: payments },
  { path: '/api/v1/payments/[id]', handlers: payment },
  { path: '/api/checkout/[token]', handlers: checkout },
  { path: '/api/checkout/[token]/attempts', handlers: attempts },
  { path: '/api/webhooks/[provider]/[account]', handlers: providerWebhooks },
];
