import type { IncomingMessage, ServerResponse } from 'node:http';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { SECOND_MS } from '@/lib/domain/limits';
import type { Listener } from '@/lib/http/hot-route';
import { hasProvenKey } from '@/lib/http/merchant';
import type { Engine } from '@/lib/payments/engine';
import { CLIENT_ADDRESS_HEADER } from '@/lib/platform/own-server';
import { Rate } from '@/lib/platform/rate';
import { Roster } from '@/lib/platform/roster';
import type { LimitSettings } from '@/lib/platform/settings';
import { subscriberOf } from '@/lib/platform/subscriber';
import { heldBytes, isDecodable, type Lane, laneOf, MAX_PAGE_BODY_BYTES, placesFor } from './lanes';
import { Places } from './places';
import { type Limit, turnAway } from './turn-away';
import { Turnstile } from './turnstile';

/** New charges stop at this share of the places. The rest is kept for payments that have begun. */
const NEW_WORK_SHARE = 1 / 2;
/** A page costs as much as a dozen charges. */
const PAGE_SHARE = 1 / 8;
/** A waiting poll costs next to nothing, so polls have places of their own. */
const POLLS_PER_PLACE = 2;
/** With more queries than this waiting for a connection, the database is what is short. */
const MAX_POOL_WAITERS = 512;
/** How long a request whose connection is gone may keep its place. Its handler normally ends well before. */
const ABANDONED_MS = 60 * SECOND_MS;

const MERCHANT_API = '/api/v1/';
const ANY_MERCHANT = 'merchant';

interface Visit {
  request: IncomingMessage;
  at: number;
  leave(): void;
}

/** Admits a request or turns it away before anything is read, parsed or queried, so that refusing is cheap. */
export class Door {
  private readonly requests: Places;
  private readonly rooms: Record<Lane | 'arriving' | 'unproven', Places[]>;
  /** Each lets in some milliseconds of work a turn. */
  private readonly turnstiles: Record<Lane | 'refusal', Turnstile> = {
    charge: new Turnstile(32),
    api: new Turnstile(128),
    poll: new Turnstile(128),
    page: new Turnstile(2),
    refusal: new Turnstile(64),
  };
  private readonly addressRate: Rate;
  private readonly visits = new Roster<Visit>();

  constructor(
    private readonly engine: Pick<Engine, 'database' | 'metrics' | 'log'>,
    private readonly limits: LimitSettings,
  ) {
    const { inFlight, addressRate } = limits;
    this.requests = new Places(inFlight, 1 / 4);
    this.rooms = {
      charge: [this.requests],
      api: [this.requests],
      page: [this.requests, new Places(inFlight * PAGE_SHARE, 1 / 2)],
      poll: [new Places(inFlight * POLLS_PER_PLACE, 1 / 2)],
      arriving: [new Places(inFlight, 1 / 8)],
      unproven: [new Places(inFlight, 1 / 8)],
    };
    this.addressRate = new Rate(addressRate);
    setInterval(() => this.freeAbandoned(), ABANDONED_MS).unref();
  }

  before(listener: Listener): Listener {
    return async (request, response) => {
      const lane = laneOf(request);
      if (lane === 'page' && !isDecodable(request)) return this.refuse('path', request, response);
      const needsKey = lane !== 'page' && request.url?.startsWith(MERCHANT_API);
      const isMerchant = needsKey && hasProvenKey(request.headers.authorization);
      const holder = isMerchant ? ANY_MERCHANT : subscriberOf(String(request.headers[CLIENT_ADDRESS_HEADER]));
      const bytes = heldBytes(request, lane);
      // A body that came with its headers has been received by the next turn. One that has not may be trickled
      // on purpose, so it gets a place apart, where it cannot keep out the requests that have arrived.
      const isArriving = !needsKey && bytes > 0 && !(await nextTurn(request)).complete;
      // So does a stranger at the merchant API, whose key is not looked up until its turn.
      const room = needsKey && !isMerchant ? 'unproven' : lane;
      const rooms = this.rooms[isArriving ? 'arriving' : room];
      const limit = bytes > MAX_PAGE_BODY_BYTES ? 'body' : this.limitMet(lane, rooms, holder);
      if (limit) return this.refuse(limit, request, response);

      const leave = this.enter(request, holder, rooms, placesFor(bytes));
      try {
        await this.turnstiles[lane].pass();
        if (!request.socket.destroyed) await listener(request, response);
      } finally {
        // Not when the connection closes: a caller that hangs up has not stopped work that has begun.
        leave();
      }
    };
  }

  /** A connection brings its next request once this one is answered, so pacing refusals paces the flood. */
  private async refuse(limit: Limit, request: IncomingMessage, response: ServerResponse): Promise<void> {
    // A refusal takes no place, so it must hold no body, and only one may wait on each connection.
    request.resume();
    const isPipelined = !response.socket;
    if (!isPipelined) await this.turnstiles.refusal.pass();
    turnAway(this.engine, limit, request, response);
  }

  private limitMet(lane: Lane, rooms: Places[], holder: string): Limit | null {
    if (holder !== ANY_MERCHANT) {
      if (!this.addressRate.take(holder)) return 'address_rate';
      if (rooms.some((room) => room.hasItsShare(holder))) return 'address_share';
    }
    if (rooms.some((room) => room.isFull)) return 'in_flight';
    if (lane === 'api' || lane === 'poll') return null;
    if (this.engine.database.pool.waitingCount > MAX_POOL_WAITERS) return 'database';
    // Charges alone never reach a page's limit, so a flood of them leaves customers their pages.
    const share = lane === 'page' ? NEW_WORK_SHARE + PAGE_SHARE : NEW_WORK_SHARE;
    return this.requests.taken >= this.limits.inFlight * share ? 'new_work' : null;
  }

  /** Returns what gives the places back, once however often it is called. */
  private enter(request: IncomingMessage, holder: string, rooms: Places[], places: number): () => void {
    const leave = (): void => {
      if (strikeOff()) for (const room of rooms) room.add(holder, -places);
    };
    const strikeOff = this.visits.add({ request, at: performance.now(), leave });
    for (const room of rooms) room.add(holder, places);
    return leave;
  }

  /** Node tells a pipelined request nothing when its connection dies, so its handler may wait for ever. */
  private freeAbandoned(): void {
    const before = performance.now() - ABANDONED_MS;
    for (const { request, at, leave } of this.visits.list()) if (at < before && request.socket.destroyed) leave();
  }
}
