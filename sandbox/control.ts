import { setImmediate } from 'node:timers/promises';
import { Hono, type MiddlewareHandler } from 'hono';
import { type FaultResource, type Faults, faultSchema } from './faults';
import { type NodeEnv, readJson, validate } from './input';
import { actOutside, outsideSchema } from './outside';
import { Refusal } from './refusal';
import type { Store } from './store';

/** A browser puts an `Origin` on every POST and DELETE, and no page of our own makes these calls. */
const refuseBrowsers: MiddlewareHandler = (c, next) => {
  if (c.req.header('origin') !== undefined) throw new Refusal(403, 'not_from_a_browser');
  return next();
};

export function outsideRoutes(store: Store): Hono<NodeEnv> {
  return new Hono<NodeEnv>()
    .use(refuseBrowsers)
    .post('/', async (c) => c.json({ id: actOutside(store, validate(outsideSchema, await readJson(c.env.incoming))) }));
}

function ofReference(reference?: string): (fault: FaultResource) => boolean {
  return (fault) => reference === undefined || fault.reference === reference;
}

export function faultRoutes(faults: Faults): Hono<NodeEnv> {
  async function release(isChosen: (fault: FaultResource) => boolean): Promise<Response> {
    faults.release(isChosen);
    // The calls that were held run in this turn of the event loop, so the caller can count money at once.
    await setImmediate();
    return new Response(null, { status: 204 });
  }

  return new Hono<NodeEnv>()
    .use(refuseBrowsers)
    .post('/', async (c) => c.json(faults.add(validate(faultSchema, await readJson(c.env.incoming))), 201))
    .get('/', (c) => c.json({ data: faults.list().filter(ofReference(c.req.query('reference'))) }))
    .get('/:id', (c) => {
      const fault = faults.find(c.req.param('id'));
      if (!fault) throw new Refusal(404, 'unknown_fault');
      return c.json(fault);
    })
    .delete('/:id', (c) => release(({ id }) => id === c.req.param('id')))
    .delete('/', (c) => release(ofReference(c.req.query('reference'))));
}
