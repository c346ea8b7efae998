import { type Call, type CallOptions, Connection, type MarraOptions } from './connection';
import { Payments } from './payments';
import type {
  Endpoint,
  EndpointChanges,
  EndpointRequest,
  EndpointWithSecret,
  Erasure,
  ErasureRequest,
  EventPage,
  Page,
  PageQuery,
  PaymentEvent,
  RiskHook,
  RiskHookRequest,
  RiskHookWithSecret,
} from './shapes';

export interface Events {
  /** One page, oldest first. Save its `next_cursor` once you have handled it. */
  list(query?: PageQuery, options?: CallOptions): Promise<EventPage>;
  /** Every event so far. The `id` of any of them is a `cursor` to go on from. */
  all(query?: PageQuery, options?: CallOptions): AsyncGenerator<PaymentEvent>;
}

export interface Endpoints {
  /** If the reply is lost, find the endpoint in the list and rotate its secret. */
  create(body: EndpointRequest, options?: CallOptions): Promise<EndpointWithSecret>;
  list(options?: CallOptions): Promise<Endpoint[]>;
  get(id: string, options?: CallOptions): Promise<Endpoint>;
  update(id: string, changes: EndpointChanges, options?: CallOptions): Promise<Endpoint>;
  delete(id: string, options?: CallOptions): Promise<Endpoint>;
  /** The old secret signs too for 24 hours. */
  rotateSecret(id: string, options?: CallOptions): Promise<EndpointWithSecret>;
}

export interface RiskHooks {
  get(options?: CallOptions): Promise<RiskHook>;
  set(body: RiskHookRequest, options?: CallOptions): Promise<RiskHookWithSecret>;
  delete(options?: CallOptions): Promise<RiskHook>;
}

export interface Erasures {
  /** Erases a customer's personal data, which cannot be undone. */
  create(body: ErasureRequest, options?: CallOptions): Promise<Erasure>;
}

/** A merchant's side of the API. It holds the API key, so it belongs on a server. */
export class Marra {
  readonly payments: Payments;
  readonly events: Events;
  readonly endpoints: Endpoints;
  readonly riskHook: RiskHooks;
  readonly erasures: Erasures;

  constructor(options: MarraOptions) {
    const connection = new Connection(options);
    const under =
      (collection: string, expects: string) =>
      <Resource>(method: Call['method'], path: string[], call?: CallOptions, body?: object): Promise<Resource> =>
        connection.ask({
          method,
          path: [collection, ...path],
          expects,
          json: JSON.stringify(body),
          signal: call?.signal,
        });
    const endpoint = under('webhook-endpoints', 'id');
    const riskHook = under('risk-hook', 'url');

    this.payments = new Payments(connection);
    this.events = eventsOf(connection);
    this.endpoints = {
      create: (body, call) => endpoint('POST', [], call, body),
      list: async (call) => (await under('webhook-endpoints', 'data')<Page<Endpoint>>('GET', [], call)).data,
      get: (id, call) => endpoint('GET', [id], call),
      update: (id, changes, call) => endpoint('PATCH', [id], call, changes),
      delete: (id, call) => endpoint('DELETE', [id], call),
      rotateSecret: (id, call) => endpoint('POST', [id, 'rotate-secret'], call),
    };
    this.riskHook = {
      get: (call) => riskHook('GET', [], call),
      set: (body, call) => riskHook('PUT', [], call, body),
      delete: (call) => riskHook('DELETE', [], call),
    };
    this.erasures = { create: (body, call) => under('erasures', 'erased')('POST', [], call, body) };
  }
}

function eventsOf(connection: Connection): Events {
  const list: Events['list'] = (query, { signal } = {}) =>
    connection.ask({ method: 'GET', path: ['events'], expects: 'data', query, signal });
  return {
    list,
    async *all(query, options): AsyncGenerator<PaymentEvent> {
      for (let cursor = query?.cursor, hasMore = true; hasMore; ) {
        const page = await list({ ...query, cursor }, options);
        yield* page.data;
        [cursor, hasMore] = [page.next_cursor, page.has_more];
      }
    },
  };
}
