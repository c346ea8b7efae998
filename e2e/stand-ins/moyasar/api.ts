import { type Context, Hono, type MiddlewareHandler } from 'hono';
import { cors } from 'hono/cors';
import { html } from 'hono/html';
import { CARDS } from './cards';
import { type Gateway, type Payment, Refused } from './gateway';
import type { Settlement } from './settlements';

export interface World {
  gateway: Gateway;
  keys: { secretKey: string; publishableKey: string };
  /** Newest first. */
  settlements: Settlement[];
  /** Where a browser finds the 3-D Secure page. */
  origin(): string;
}

const BLOCKED_PAGE = '<!doctype html><title>Attention required</title><h1>You have been blocked</h1>';

function needs(...keys: string[]): MiddlewareHandler {
  return (c, next) => {
    if (keys.some((key) => c.req.header('authorization') === `Basic ${btoa(`${key}:`)}`)) return next();
    throw new Refused(401, 'authentication_error', 'The credentials are invalid.');
  };
}

function pageOf<Item>(c: Context, name: string, items: Item[], size: number): Response {
  const page = Number(c.req.query('page') ?? 1);
  const meta = {
    current_page: page,
    next_page: page * size < items.length ? page + 1 : null,
    total_count: items.length,
  };
  return c.json({ [name]: items.slice((page - 1) * size, page * size), meta });
}

function fits(c: Context, field: string, time: Date): boolean {
  const [after, before] = [c.req.query(`${field}[gt]`), c.req.query(`${field}[lt]`)];
  return (!after || time > new Date(after)) && (!before || time < new Date(before));
}

function addBrowserRoutes(app: Hono, { gateway, keys }: World): void {
  app.use('/v1/tokens', cors());
  app.post('/v1/tokens', needs(keys.publishableKey), async (c) => {
    const { name, number, save_only, callback_url } = await c.req.json();
    const errors = {
      ...(!/^[A-Za-z.'-]+( [A-Za-z.'-]+)+$/.test(name) && { name: ['must be two words in Latin letters'] }),
      ...(!/^[45]\d{15}$/.test(number) && { number: ['is not supported'] }),
      ...(!callback_url && { callback_url: ['is required'] }),
      // Moyasar would start a check of its own for one riyal, which is not played here.
      ...(save_only !== true && { save_only: ['must be true'] }),
    };
    if (Object.keys(errors).length > 0) throw new Refused(400, 'validation_error', 'Validation failed', errors);
    return c.json({ id: gateway.tokenize(number), status: 'save_only' }, 201);
  });

  app.use('/v1/applepay/initiate', cors());
  app.post('/v1/applepay/initiate', async (c) => {
    const { validation_url, display_name, domain_name, publishable_api_key } = await c.req.json();
    if (publishable_api_key !== keys.publishableKey || !validation_url) {
      throw new Refused(400, 'invalid_request_error', 'The merchant cannot be validated.');
    }
    return c.json({ displayName: display_name, domainName: domain_name });
  });

  app.get('/v1/card_auth/:challenge/prepare', (c) =>
    c.html(html`<!doctype html><html lang="en"><title>3-D Secure</title><link rel="icon" href="data:,">
      <h1>A stand-in for your bank</h1>
      <form method="post">
        <button name="decision" value="pass">Authenticate</button>
        <button name="decision" value="fail">Refuse</button>
      </form></html>`),
  );
  app.post('/v1/card_auth/:challenge/prepare', async (c) => {
    const payment = gateway.decide(c.req.param('challenge'), (await c.req.parseBody()).decision === 'pass');
    if (!payment) return c.notFound();
    const query = new URLSearchParams({
      id: payment.id,
      status: payment.status,
      message: payment.verdict?.message ?? '',
    });
    return c.redirect(`${payment.request.callback_url}?${query}`, 303);
  });
}

function addServerRoutes(app: Hono, { gateway, keys, settlements, origin }: World): void {
  const { pageSize, pagesShift } = gateway.readings;
  const [secret, anyKey] = [needs(keys.secretKey), needs(keys.secretKey, keys.publishableKey)];
  const shown = (payment: Payment) => gateway.present(payment, origin());

  app.post('/v1/payments', anyKey, async (c) => c.json(shown(gateway.create(await c.req.json())), 201));
  app.get('/v1/payments/:id', anyKey, (c) => c.json(shown(gateway.read(c.req.param('id')))));
  app.post('/v1/payments/:id/void', secret, (c) => c.json(shown(gateway.void(gateway.find(c.req.param('id'))))));
  for (const action of ['capture', 'refund'] as const) {
    app.post(`/v1/payments/:id/${action}`, secret, async (c) => {
      const { amount } = await c.req.json();
      return c.json(shown(gateway[action](gateway.find(c.req.param('id')), amount)));
    });
  }
  app.get('/v1/payments', secret, (c) => {
    if (pagesShift) gateway.create({ amount: 100, source: { type: 'token', token: gateway.tokenize(CARDS.declined) } });
    const listed = gateway
      .all()
      .filter(({ times }) => fits(c, 'created', times.created_at) && fits(c, 'updated', times.updated_at));
    return pageOf(c, 'payments', listed.map(shown), pageSize);
  });
  app.get('/v1/settlements', secret, (c) => {
    const listed = settlements.filter(({ created_at }) => fits(c, 'created', created_at));
    const summaries = listed.map(({ lines, ...summary }) => ({ ...summary, settlement_count: lines.length }));
    return pageOf(c, 'settlements', summaries, pageSize);
  });
  app.get('/v1/settlements/:id/lines', secret, (c) => {
    const settlement = settlements.find(({ id }) => id === c.req.param('id'));
    if (!settlement) throw new Refused(404, 'record_not_found', 'The settlement was not found.');
    return pageOf(c, 'lines', settlement.lines, pageSize);
  });
}

export function createApi(world: World): Hono {
  const app = new Hono();
  app.use(async (c, next) => (c.req.header('user-agent') ? next() : c.html(BLOCKED_PAGE, 403)));
  addBrowserRoutes(app, world);
  addServerRoutes(app, world);
  app.onError((error, c) => {
    if (!(error instanceof Refused)) return c.html('<!doctype html><h1>Something went wrong</h1>', 500);
    return c.json({ type: error.type, message: error.message, errors: error.errors }, error.status);
  });
  return app;
}
