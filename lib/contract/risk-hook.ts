import { z } from 'zod';
import { createEndpointRequest } from './webhook-endpoints';

export const riskHookRequest = z.strictObject({
  url: createEndpointRequest.shape.url,
  /** Left out, the hook keeps the secret that it has, or is given one. */
  secret: z
    .string()
    .regex(
      /^whsec_(?:[A-Za-z0-9+/]{4}){8,21}(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/,
      'Must be whsec_ and then 24 to 64 random bytes in base64',
    )
    .nullish(),
});

/** What the merchant's system answers. It may add fields of its own. */
export const riskHookAnswer = z.object({ decision: z.enum(['allow', 'block']) });

export type RiskHookRequest = z.infer<typeof riskHookRequest>;
export type RiskDecision = z.infer<typeof riskHookAnswer>['decision'];
