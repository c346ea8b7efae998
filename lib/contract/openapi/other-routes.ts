import { pollQuery } from '@/lib/contract/requests';
import type { Route } from './route';

const BROWSER: Omit<Route, 'tag'>[] = [
  {
    at: 'GET /api/checkout/{token}',
    id: 'getCheckout',
    summary: 'Read or await the status',
    query: pollQuery,
    gives: 'Checkout',
  },
  {
    at: 'POST /api/checkout/{token}/attempts',
    id: 'createAttempt',
    summary: 'Pay',
    description: 'Each attempt number is given to one key.',
    isKeyed: true,
    body: 'AttemptRequest',
    gives: 'Checkout',
    statuses: [201, 202],
    problems: [
      'payment_declined',
      'attempt_not_available',
      'attempt_expired',
      'too_many_operations',
      'not_supported_by_provider',
    ],
  },
  {
    at: 'POST /api/checkout/{token}/attempts/{number}/withdraw',
    id: 'withdrawAttempt',
    summary: 'Withdraw an attempt number',
    description: 'Burns the number, unless it already has an attempt.',
    gives: 'Checkout',
    statuses: [200, 202],
    problems: ['attempt_not_available'],
  },
  {
    at: 'POST /api/checkout/{token}/attempts/{number}/action',
    id: 'fetchAction',
    summary: 'Fetch the 3-D Secure step',
    gives: 'CheckoutAction',
  },
  {
    at: 'POST /api/checkout/{token}/attempts/{number}/abandon',
    id: 'abandonAttempt',
    summary: 'Abandon an attempt',
    description: 'Closes it, so that another card can be used.',
    gives: 'Checkout',
    statuses: [200, 202],
    problems: ['attempt_not_available', 'attempt_not_closable'],
  },
  {
    at: 'POST /api/checkout/{token}/cancel',
    id: 'cancelCheckout',
    summary: 'Cancel as the customer',
    description: 'For an `open` payment that has a `cancel_url`.',
    gives: 'Checkout',
    problems: ['payment_not_cancelable'],
  },
  {
    at: 'POST /api/checkout/{token}/email',
    id: 'emailResult',
    summary: 'Have the result emailed',
    body: 'ResultEmailRequest',
    gives: 'Checkout',
    statuses: [200, 202],
    problems: ['email_already_given', 'no_result_awaited'],
  },
];

const INSTALLATION: Omit<Route, 'tag'>[] = [
  {
    at: 'POST /api/webhooks/{provider}/{account}',
    id: 'receiveProviderWebhook',
    summary: 'Receive a provider’s webhook',
    description: 'The body and its signature are the provider’s own.',
    gives: 'Receipt',
    problems: ['webhook_not_authentic'],
  },
  { at: 'GET /api/health', id: 'getHealth', summary: 'Check that Marra is ready', gives: 'Health' },
  {
    at: 'GET /api/metrics',
    id: 'getMetrics',
    summary: 'Scrape the metrics',
    description:
      'In Prometheus’s format. It takes `METRICS_TOKEN` as its bearer token, and does not exist without one.',
    gives: 'text/plain',
    problems: ['unauthorized', 'not_found'],
  },
  { at: 'GET /api/logos/{id}', id: 'getLogo', summary: 'Fetch a merchant’s logo', gives: 'image/png' },
  { at: 'GET /api/openapi.json', id: 'getOpenApi', summary: 'Fetch this document', gives: 'application/json' },
];

export const OTHER_ROUTES: Route[] = [
  ...BROWSER.map((route): Route => ({ ...route, tag: 'Browser' })),
  ...INSTALLATION.map((route): Route => ({ ...route, tag: 'Installation' })),
];
