import { randomUUID } from 'node:crypto';
import { expect } from '@playwright/test';
import autocannon from 'autocannon';
import { percentile, reportTable } from './report';

export const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 3);
const ROUND_SECONDS = Number(process.env.BENCH_SECONDS ?? 4);
/** Node takes some thousands of requests to compile a server, and PostgreSQL a minute to analyse a new table. */
const WARM_UP_SECONDS = 10;
export const CHARGE = { amount: 18_600, currency: 'SAR', source: 'tok_ok' };

/** One kind of request to one server. */
export interface Load {
  name: string;
  url: string;
  apiKey?: string;
  body?: object;
  /** The next Idempotency-Key. By default each request with a body has a new one. */
  key?: () => string;
  /** The next path, in place of the one in `url`. */
  path?: () => string;
  /** Waits for what a round left running, and gives how long that took in milliseconds. It counts as the round's. */
  after?: () => Promise<number>;
}

export interface Result {
  name: string;
  perSecond: number;
  least: number;
  most: number;
  p50: number;
  p99: number;
  /** The warm-up's included. */
  answered: number;
}

export async function runLoad(
  { url, apiKey, body, key = randomUUID, path, after }: Load,
  options: Partial<autocannon.Options>,
) {
  const { origin, pathname, search } = new URL(url);
  const headers = { ...(apiKey && { authorization: `Bearer ${apiKey}` }), 'content-type': 'application/json' };
  const setupRequest = (next) => ({
    ...next,
    path: path?.() ?? pathname + search,
    headers: body ? { ...headers, 'idempotency-key': key() } : headers,
  });
  const request = { method: body ? 'POST' : 'GET', body: JSON.stringify(body), setupRequest };
  const result = await autocannon({
    url: origin,
    timeout: 60,
    // A run ends only at a sample.
    sampleInt: 100,
    requests: [request],
    ...options,
  });
  expect({ errors: result.errors, refused: result.non2xx }, JSON.stringify(result.statusCodeStats)).toEqual({
    errors: 0,
    refused: 0,
  });
  const seconds = result.duration + ((await after?.()) ?? 0) / 1000;
  return { answered: result.requests.total, perSecond: result.requests.total / seconds, ...result.latency };
}

/** The loads take turns, so that a slow spell of the machine falls on all of them. The first turn only warms up. */
export async function alternate(loads: Load[], connections: number): Promise<Result[]> {
  const rounds = loads.map(() => []);
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [index, load] of loads.entries()) {
      rounds[index].push(await runLoad(load, { connections, duration: round === 0 ? WARM_UP_SECONDS : ROUND_SECONDS }));
    }
  }
  return loads.map(({ name }, index) => {
    const at = (field: string, share: number) =>
      percentile(
        rounds[index].slice(1).map((round) => round[field]),
        share,
      );
    return {
      name,
      perSecond: at('perSecond', 0.5),
      least: at('perSecond', 0),
      most: at('perSecond', 1),
      p50: at('p50', 0.5),
      p99: at('p99', 0.5),
      answered: rounds[index].reduce((sum, { answered }) => sum + answered, 0),
    };
  });
}

/** `baseline` names the result that the others are compared with. */
export function reportRates(title: string, results: Result[], baseline?: string): void {
  const base = results.find(({ name }) => name === baseline);
  const whole = (value: number) => Math.round(value).toLocaleString('en');
  const rows = results.map(({ name, perSecond, least, most, p99 }) => [
    name,
    whole(perSecond),
    `${whole(least)} to ${whole(most)}`,
    `${p99} ms`,
    ...(base ? [(perSecond / base.perSecond).toFixed(2)] : []),
  ]);
  reportTable([title, 'A second', 'Spread', 'p99', ...(base ? [`Times ${baseline}`] : [])], rows);
}
