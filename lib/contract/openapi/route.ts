import type { z } from 'zod';
import type { ProblemCode } from '@/lib/contract/problems';
import type { REQUESTS, RESOURCES } from './schemas';

export const TAGS = {
  Payments: 'Take, refund, capture, cancel and read payments.',
  Events: 'Where webhooks go, and the list to catch up from.',
  Webhooks: 'What Marra posts to your endpoints. Verify the raw body before anything parses it.',
  Merchant: 'The risk hook, and customers’ personal data.',
  Browser: 'What the payment page calls. The token from `checkout_url` stands in for an API key.',
  Installation: 'For providers, load balancers and monitoring.',
};

/** One method of one path. What follows from its parts, such as the problems of a bad body, is not repeated here. */
export interface Route {
  at: `${'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'} /api/${string}`;
  id: string;
  tag: keyof typeof TAGS;
  summary: string;
  description?: string;
  /** It needs an Idempotency-Key. */
  isKeyed?: true;
  query?: z.ZodObject;
  body?: keyof typeof REQUESTS;
  /** A schema's name, or a media type. */
  gives: keyof typeof RESOURCES | `${string}/${string}`;
  /** By default, 200 alone. */
  statuses?: (200 | 201 | 202)[];
  problems?: ProblemCode[];
}
