import { setTimeout } from 'node:timers/promises';
import type { FaultRequest, FaultResource } from '@/sandbox/faults';
import type { OutsideRequest } from '@/sandbox/outside';
import type { Movement } from '@/sandbox/records';

export type { FaultRequest, Movement, OutsideRequest };

const POLL_INTERVAL_MS = 10;
/** Generous, for a loaded machine. A test that is going to pass never waits this long. */
const REACH_TIMEOUT_MS = 30_000;

export interface Fault {
  /** Waits until the fault has struck that many calls. Ask before `release()`. */
  reached(hits?: number): Promise<void>;
  /** Ends the fault. When this resolves, the calls that it held have run. */
  release(): Promise<void>;
}

export interface SandboxControl {
  /** The money that really moved, oldest first. */
  movements(reference?: string): Promise<Movement[]>;
  /** How much is on hold. */
  held(reference: string): Promise<number>;
  /** Give it a `reference` or an `account`, so that it strikes no other test. */
  addFault(fault: FaultRequest): Promise<Fault>;
  /** Releases the faults of one reference, or all. */
  clearFaults(reference?: string): Promise<void>;
  /**
   * Does something at the provider without Marra, such as `{ type: 'refund', reference, amount }`.
   * Gives the provider's id of the charge, refund, reversal or dispute.
   */
  outside(request: OutsideRequest): Promise<string>;
  /** Does what the card form does, and gives a single-use token. */
  tokenize(number: string): Promise<string>;
}

async function call(method: string, url: string, body?: object) {
  const response = await fetch(url, { method, body: JSON.stringify(body) });
  const text = await response.text();
  if (!response.ok) throw new Error(`${method} ${url} answered ${response.status}: ${text}`);
  return text && JSON.parse(text);
}

function byReference(reference?: string): string {
  return reference === undefined ? '' : `?${new URLSearchParams({ reference })}`;
}

async function waitForHits(faultUrl: string, hits: number): Promise<void> {
  const deadline = performance.now() + REACH_TIMEOUT_MS;
  for (;;) {
    const fault: FaultResource = await call('GET', faultUrl);
    if (fault.hits >= hits) return;
    if (performance.now() > deadline) throw new Error(`${fault.type} struck ${fault.hits} calls of ${hits}`);
    await setTimeout(POLL_INTERVAL_MS);
  }
}

export function sandboxControl(sandboxUrl: string): SandboxControl {
  return {
    movements: async (reference) => (await call('GET', `${sandboxUrl}/movements${byReference(reference)}`)).data,
    held: async (reference) => (await call('GET', `${sandboxUrl}/held${byReference(reference)}`)).amount,
    async addFault(fault) {
      const faultUrl = `${sandboxUrl}/faults/${(await call('POST', `${sandboxUrl}/faults`, fault)).id}`;
      return { reached: (hits = 1) => waitForHits(faultUrl, hits), release: () => call('DELETE', faultUrl) };
    },
    clearFaults: (reference) => call('DELETE', `${sandboxUrl}/faults${byReference(reference)}`),
    outside: async (request) => (await call('POST', `${sandboxUrl}/outside`, request)).id,
    async tokenize(number) {
      const card = { number, exp_month: 12, exp_year: new Date().getFullYear() + 3, cvc: '123', name: 'Test Card' };
      return (await call('POST', `${sandboxUrl}/v1/tokens`, card)).id;
    },
  };
}

/** Presses a button on the 3-D Secure page without a browser, and gives the address that it returns to. */
export async function decideChallenge(actionUrl: string, decision: 'approve' | 'fail'): Promise<string> {
  const body = new URLSearchParams({ decision });
  const response = await fetch(actionUrl, { method: 'POST', body, redirect: 'manual' });
  const location = response.headers.get('location');
  if (!location) throw new Error(`The 3-D Secure page answered ${response.status}`);
  return location;
}
