import { z } from 'zod';
import { ANNOUNCEMENT_TYPES } from '@/lib/domain/announcement';
import { cursorLike, pageSize, text, webAddress } from './requests';

export const MAX_ENDPOINTS = 16;

const url = webAddress.refine((value) => {
  const parsed = URL.parse(value);
  return !parsed?.username && !parsed?.password;
}, 'Must hold no user name or password: the signature proves who is calling');

const eventTypes = z.array(z.enum(ANNOUNCEMENT_TYPES));

export const createEndpointRequest = z.strictObject({
  url,
  description: text(250).nullish(),
  /** Null for every type, those added later included. */
  event_types: eventTypes
    .min(1, 'Must name a type, or be null for every type')
    .max(ANNOUNCEMENT_TYPES.length)
    .nullish(),
});

/** A field that is left out stays as it is. */
export const updateEndpointRequest = createEndpointRequest.partial();

export const endpointResource = z.strictObject({
  id: z.string(),
  url: z.url(),
  description: z.string().nullable(),
  event_types: eventTypes.nullable(),
  created_at: z.iso.datetime(),
});

/** The reply to a creation or a rotation, which is the only time that a secret is shown. */
export const endpointWithSecretResource = endpointResource.extend({ secret: z.string() });

export const TEST_EVENT_TYPE = 'endpoint.test';

/** What the console sends to try an endpoint. It is about no payment, and is in no list. */
export const testEvent = z.strictObject({
  id: z.string(),
  type: z.literal(TEST_EVENT_TYPE),
  timestamp: z.iso.datetime(),
  data: z.strictObject({}),
});

/** The cursor of a list that has no events yet. Any other is an event's id. */
export const FIRST_CURSOR = 'start';

export const listEventsQuery = z.strictObject({
  cursor: cursorLike(new RegExp(`^(${FIRST_CURSOR}|evt_[0-9a-f]{28})$`)),
  limit: pageSize,
});

export type CreateEndpointRequest = z.infer<typeof createEndpointRequest>;
export type UpdateEndpointRequest = z.infer<typeof updateEndpointRequest>;
export type EndpointResource = z.infer<typeof endpointResource>;
export type EndpointWithSecretResource = z.infer<typeof endpointWithSecretResource>;
export type TestEvent = z.infer<typeof testEvent>;
