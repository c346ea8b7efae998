import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { type Context, Hono } from 'hono';
import { authenticate } from './accounts';
import { createCharge, createFollowUp } from './bank';
import { Calls } from './calls';
import type { CallLabels, Faults, Misbehaviour } from './faults';
import { type NodeEnv, readJson, validate } from './input';
import { behave, type Exchange, misbehave } from './misbehave';
import { type Identity, OPERATION_KINDS, type OperationKind } from './records';
import { Refusal } from './refusal';
import { activityOf, chargesPage, pageOf } from './reports';
import {
  addressSchema,
  captureOrRefundSchema,
  chargeSchema,
  endpointSchema,
  keyHeaderSchema,
  type PageRequest,
  pageSchema,
  voidSchema,
} from './requests';
import { settlementCsv, settlementPage } from './settlement';
import { behaviourOf, findCard } from './sources';
import { operationId, type Store } from './store';
import type { Webhooks } from './webhooks';

export interface Sandbox {
  store: Store;
  faults: Faults;
  webhooks: Webhooks;
  publicUrl: string;
  stopped: AbortSignal;
}

/** A request that has been read and found well-formed. */
interface Prepared {
  identity: Identity;
  act: Exchange['act'];
  sourceFault?: Misbehaviour;
}

type Prepare = (c: Context<NodeEnv>, account: string) => Prepared | Promise<Prepared>;

/** The API that a merchant's server calls with its secret key. */
export function apiRoutes(sandbox: Sandbox): Hono<NodeEnv> {
  const calls = new Calls(sandbox.store, sandbox.publicUrl);
  const handler = createHandler(sandbox, calls);
  const routes = new Hono<NodeEnv>();
  for (const kind of OPERATION_KINDS) {
    routes.post(`/${kind}s`, handler('send', kind, prepareSend(sandbox.store, calls, kind)));
    routes.get(`/${kind}s/lookup`, handler('lookup', kind, prepareLookup(calls, kind)));
  }
  return routes
    .route('/', listRoutes(sandbox.store))
    .get('/charges/:id/activity', handler('inspect', 'charge', prepareInspect(sandbox.store)))
    .post('/webhook_endpoint', async (c) => {
      const account = authenticate(sandbox.store, c.req.header('authorization'));
      sandbox.webhooks.register({ account, ...validate(endpointSchema, await readJson(c.env.incoming)) });
      return c.body(null, 204);
    })
    .post('/charges/close', handler('close', 'charge', prepareClose(calls)));
}

function listRoutes(store: Store): Hono<NodeEnv> {
  const asked = ({ req }: Context): [account: string, request: PageRequest] => [
    authenticate(store, req.header('authorization')),
    validate(pageSchema, req.query()),
  ];
  const csv = { 'content-type': 'text/csv; charset=utf-8' };
  return new Hono<NodeEnv>()
    .get('/charges', (c) => c.json(chargesPage(store, ...asked(c))))
    .get('/movements', (c) => c.json(pageOf(store, 'movements', ...asked(c))))
    .get('/disputes', (c) => c.json(pageOf(store, 'disputes', ...asked(c))))
    .get('/settlements', (c) => c.json(settlementPage(store, ...asked(c))))
    .get('/settlements.csv', (c) => c.body(settlementCsv(store, ...asked(c)), 200, csv));
}

function createHandler(
  { store, faults, webhooks, stopped }: Sandbox,
  calls: Calls,
): (call: CallLabels['call'], kind: OperationKind, prepare: Prepare) => (c: Context<NodeEnv>) => Promise<Response> {
  const struckBySource = new Set<string>();

  function firstTimeOnly({ identity, sourceFault }: Prepared): Misbehaviour | undefined {
    if (!sourceFault || struckBySource.has(identity.id)) return undefined;
    struckBySource.add(identity.id);
    return sourceFault;
  }

  return (call, kind, prepare) => async (c) => {
    const { incoming, outgoing } = c.env;
    const account = authenticate(store, incoming.headers.authorization);
    const prepared = await prepare(c, account);
    const { identity, act } = prepared;
    const exchange: Exchange = { call, act, lock: (lock) => calls.lock(identity, lock), outgoing, webhooks, stopped };
    const fault = faults.take({ call, kind, account, reference: identity.reference }) ?? firstTimeOnly(prepared);
    if (fault) await misbehave(exchange, fault);
    else behave(exchange);
    return RESPONSE_ALREADY_SENT;
  };
}

function identify(account: string, { key, reference }: { key: string; reference: string }): Identity {
  return { id: operationId(account, key), account, key, reference };
}

function prepareSend(store: Store, calls: Calls, kind: OperationKind): Prepare {
  return async ({ env: { incoming } }, account) => {
    const body = await readJson(incoming);
    const key = validate(keyHeaderSchema, incoming.headers)['idempotency-key'];
    if (kind !== 'charge') {
      const parameters = validate(kind === 'void' ? voidSchema : captureOrRefundSchema, body);
      const identity = identify(account, { key, reference: parameters.reference });
      return {
        identity,
        act: (ruling) =>
          calls.send(identity, kind, parameters, (first) => createFollowUp(store, kind, first, parameters, ruling)),
      };
    }
    const parameters = validate(chargeSchema, body);
    const identity = identify(account, { key, reference: parameters.reference });
    const card = store.operation(account, identity.id) ? undefined : findCard(store, parameters.source);
    return {
      identity,
      act: (ruling) =>
        calls.send(identity, kind, parameters, (first) => createCharge(store, first, parameters, ruling)),
      sourceFault: card && behaviourOf(card).fault,
    };
  };
}

function prepareLookup(calls: Calls, kind: OperationKind): Prepare {
  return (c, account) => {
    const identity = identify(account, validate(addressSchema, c.req.query()));
    return { identity, act: () => calls.lookup(identity, kind) };
  };
}

function prepareInspect(store: Store): Prepare {
  return (c, account) => {
    const charge = store.operation(account, c.req.param('id') ?? '');
    if (charge?.kind !== 'charge') throw new Refusal(404, 'unknown_charge');
    return { identity: charge, act: () => activityOf(store, charge) };
  };
}

function prepareClose(calls: Calls): Prepare {
  return async (c, account) => {
    const identity = identify(account, validate(addressSchema, await readJson(c.env.incoming)));
    return { identity, act: () => calls.close(identity) };
  };
}
