import { listPaymentsQuery, timelineQuery } from '@/lib/contract/requests';
import { listEventsQuery } from '@/lib/contract/webhook-endpoints';
import type { Route } from './route';

const PAYMENTS: Omit<Route, 'tag'>[] = [
  {
    at: 'POST /api/v1/payments',
    id: 'createPayment',
    summary: 'Create a payment',
    description: 'With a `source` it is charged now, in one attempt. Without one, send the customer to `checkout_url`.',
    isKeyed: true,
    body: 'PaymentRequest',
    gives: 'Payment',
    statuses: [201, 202],
    problems: [
      'payment_declined',
      'charge_not_sent',
      'order_already_has_payment',
      'not_supported_by_provider',
      'provider_unavailable',
      'risk_unavailable',
    ],
  },
  {
    at: 'GET /api/v1/payments',
    id: 'listPayments',
    summary: 'List payments',
    description: 'Newest first.',
    query: listPaymentsQuery,
    gives: 'PaymentPage',
  },
  {
    at: 'GET /api/v1/payments/{id}',
    id: 'getPayment',
    summary: 'Read a payment',
    description: 'Here and below, a payment’s reference will do for its `id`.',
    gives: 'Payment',
  },
  {
    at: 'POST /api/v1/payments/{id}/refunds',
    id: 'refundPayment',
    summary: 'Refund a payment',
    description: 'A refund reserves its amount until it has certainly failed.',
    isKeyed: true,
    body: 'RefundRequest',
    gives: 'Refund',
    statuses: [201, 202],
    problems: [
      'refund_failed',
      'payment_not_refundable',
      'refund_in_progress',
      'already_refunded',
      'too_many_operations',
      'amount_too_large',
      'amount_not_supported',
      'refund_must_be_final',
    ],
  },
  {
    at: 'POST /api/v1/payments/{id}/capture',
    id: 'capturePayment',
    summary: 'Capture a hold',
    isKeyed: true,
    body: 'CaptureRequest',
    gives: 'Payment',
    statuses: [200, 202],
    problems: [
      'capture_failed',
      'payment_not_capturable',
      'too_many_operations',
      'amount_too_large',
      'amount_not_supported',
    ],
  },
  {
    at: 'POST /api/v1/payments/{id}/cancel',
    id: 'cancelPayment',
    summary: 'Cancel a payment',
    description: 'A hold is released, and a live attempt is closed first. If that attempt had paid, the reply is 409.',
    isKeyed: true,
    gives: 'Payment',
    statuses: [200, 202],
    problems: ['cancel_failed', 'payment_not_cancelable', 'too_many_operations'],
  },
  {
    at: 'GET /api/v1/payments/{id}/timeline',
    id: 'getTimeline',
    summary: 'Read a payment’s timeline',
    description: 'Oldest first.',
    query: timelineQuery,
    gives: 'TimelinePage',
  },
];

const EVENTS: Omit<Route, 'tag'>[] = [
  {
    at: 'POST /api/v1/webhook-endpoints',
    id: 'createEndpoint',
    summary: 'Add an endpoint',
    description: 'If the reply is lost, find the endpoint in the list and rotate its secret.',
    body: 'EndpointRequest',
    gives: 'EndpointWithSecret',
    statuses: [201],
    problems: ['too_many_endpoints'],
  },
  { at: 'GET /api/v1/webhook-endpoints', id: 'listEndpoints', summary: 'List endpoints', gives: 'EndpointPage' },
  { at: 'GET /api/v1/webhook-endpoints/{id}', id: 'getEndpoint', summary: 'Read an endpoint', gives: 'Endpoint' },
  {
    at: 'PATCH /api/v1/webhook-endpoints/{id}',
    id: 'updateEndpoint',
    summary: 'Change an endpoint',
    description: 'A field that is left out stays as it is.',
    body: 'EndpointChanges',
    gives: 'Endpoint',
  },
  {
    at: 'DELETE /api/v1/webhook-endpoints/{id}',
    id: 'deleteEndpoint',
    summary: 'Delete an endpoint',
    description: 'Deliveries that still wait are dropped.',
    gives: 'Endpoint',
  },
  {
    at: 'POST /api/v1/webhook-endpoints/{id}/rotate-secret',
    id: 'rotateEndpointSecret',
    summary: 'Rotate an endpoint’s secret',
    description: 'The old one signs too for 24 hours.',
    gives: 'EndpointWithSecret',
  },
  {
    at: 'GET /api/v1/events',
    id: 'listEvents',
    summary: 'List events',
    description: 'Oldest first. No event can appear behind a cursor.',
    query: listEventsQuery,
    gives: 'EventPage',
  },
];

const MERCHANT: Omit<Route, 'tag'>[] = [
  {
    at: 'PUT /api/v1/risk-hook',
    id: 'setRiskHook',
    summary: 'Set the risk hook',
    description:
      'Marra asks this address before each charge. Without `secret` it keeps the one that it has, or is given one.',
    body: 'RiskHookRequest',
    gives: 'RiskHookWithSecret',
  },
  { at: 'GET /api/v1/risk-hook', id: 'getRiskHook', summary: 'Read the risk hook', gives: 'RiskHook' },
  { at: 'DELETE /api/v1/risk-hook', id: 'deleteRiskHook', summary: 'Remove the risk hook', gives: 'RiskHook' },
  {
    at: 'POST /api/v1/erasures',
    id: 'createErasure',
    summary: 'Erase a customer’s data',
    description: 'This cannot be undone.',
    body: 'ErasureRequest',
    gives: 'Erasure',
    problems: ['not_found'],
  },
];

export const MERCHANT_ROUTES: Route[] = [
  ...PAYMENTS.map((route): Route => ({ ...route, tag: 'Payments' })),
  ...EVENTS.map((route): Route => ({ ...route, tag: 'Events' })),
  ...MERCHANT.map((route): Route => ({ ...route, tag: 'Merchant' })),
];
