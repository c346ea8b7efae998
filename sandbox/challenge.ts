import { type Context, Hono } from 'hono';
import { z } from 'zod';
import { decideChallenge } from './bank';
import { challengePage, PAGE_HEADERS } from './challenge-page';
import { type NodeEnv, readText, validate } from './input';
import type { Charge } from './records';
import { Refusal } from './refusal';
import type { Store } from './store';

const decisionSchema = z.object({ decision: z.enum(['approve', 'fail']) });

/** The bank's 3-D Secure page. Its address is a secret, and is all that it asks of a visitor. */
export function challengeRoutes(store: Store): Hono<NodeEnv> {
  function find(c: Context<NodeEnv, '/:id'>): { charge: Charge; returnUrl: string } {
    const charge = store.chargeByChallenge(c.req.param('id'));
    if (!charge?.challenge) throw new Refusal(404, 'unknown_challenge');
    return { charge, returnUrl: new URL(charge.challenge.returnUrl).href };
  }

  return new Hono<NodeEnv>()
    .get('/:id', (c) => c.html(challengePage(find(c).charge), 200, PAGE_HEADERS))
    .post('/:id', async (c) => {
      const form = new URLSearchParams(await readText(c.env.incoming));
      const { decision } = validate(decisionSchema, Object.fromEntries(form));
      const { charge, returnUrl } = find(c);
      decideChallenge(store, charge, decision);
      return c.redirect(returnUrl, 303);
    });
}
