import type { ServerResponse } from 'node:http';
import type { Ruling } from './bank';
import type { Lock } from './calls';
import type { CallFaultType, CallLabels, Misbehaviour } from './faults';
import { pause } from './pause';
import { type Resource, withWrongAmount } from './present';
import { Refusal } from './refusal';
import type { Webhooks } from './webhooks';

/** One call to the API, ready to be carried out well or badly. */
export interface Exchange {
  call: CallLabels['call'];
  /** Does the work. It is not called at all by a fault that strikes first. */
  act(ruling?: Ruling): Resource;
  lock(lock: Lock): () => void;
  outgoing: ServerResponse;
  webhooks: Webhooks;
  /** Fires when the sandbox stops, after which a call that was waiting must not act. */
  stopped: AbortSignal;
}

interface Reply {
  status: number;
  body: object;
}

const JSON_TYPE = { 'content-type': 'application/json' };
const DRIP_INTERVAL_MS = 100;

export function behave({ act, outgoing }: Exchange): void {
  write(outgoing, replyOf(act));
}

export function misbehave(exchange: Exchange, fault: Misbehaviour): Promise<void> | void {
  return MISBEHAVIOURS[fault.type as CallFaultType](exchange, fault);
}

const MISBEHAVIOURS: Record<CallFaultType, typeof misbehave> = {
  drop_before({ outgoing }): void {
    outgoing.destroy();
  },
  drop_after({ act, outgoing }): void {
    replyOf(act);
    outgoing.destroy();
  },
  error_before({ outgoing }, fault): void {
    write(outgoing, errorReply(fault));
  },
  error_after({ act, outgoing }, fault): void {
    replyOf(act);
    write(outgoing, errorReply(fault));
  },
  async delay_before(exchange, fault): Promise<void> {
    const unlock = exchange.call === 'send' ? exchange.lock('running') : undefined;
    await pause(exchange.stopped, fault);
    unlock?.();
    behave(exchange);
  },
  async delay_after(exchange, fault): Promise<void> {
    const reply = replyOf(exchange.act);
    await pause(exchange.stopped, fault);
    write(exchange.outgoing, reply);
  },
  garbage({ act, outgoing }): void {
    replyOf(act);
    outgoing.writeHead(200, JSON_TYPE).end('<html><body>We will be back shortly');
  },
  async trickle(exchange, fault): Promise<void> {
    const rest = startDripping(exchange);
    await pause(exchange.stopped, fault);
    rest();
  },
  never_ends(exchange): void {
    startDripping(exchange);
  },
  async not_found(exchange, fault): Promise<void> {
    if (exchange.call === 'lookup' || exchange.call === 'inspect')
      return write(exchange.outgoing, new Refusal(404, 'unknown_key'));
    const hiding = pause(exchange.stopped, fault);
    // A webhook would give away what is being hidden.
    exchange.webhooks.causedBy(() => replyOf(exchange.act), hiding);
    const unlock = exchange.lock('hidden');
    exchange.outgoing.destroy();
    await hiding;
    unlock();
  },
  async late(exchange, fault): Promise<void> {
    exchange.outgoing.destroy();
    await pause(exchange.stopped, fault);
    replyOf(exchange.act);
  },
  wrong_amount(exchange): void {
    behave({ ...exchange, act: () => withWrongAmount(exchange.act()) });
  },
  async webhook_first({ act, outgoing, webhooks }): Promise<void> {
    const { result, deliveries } = webhooks.causedBy(() => replyOf(act));
    await Promise.all(deliveries);
    write(outgoing, result);
  },
  declined(exchange): void {
    behave({ ...exchange, act: () => exchange.act('declined') });
  },
  pending(exchange): void {
    behave({ ...exchange, act: () => exchange.act('pending') });
  },
};

function replyOf(act: () => Resource): Reply {
  try {
    return { status: 200, body: act() };
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

function errorReply({ status = 500 }: Misbehaviour): Reply {
  return { status, body: { error: { code: 'internal_error' } } };
}

function write(outgoing: ServerResponse, { status, body }: Reply): void {
  const text = JSON.stringify(body);
  outgoing.writeHead(status, { ...JSON_TYPE, 'content-length': Buffer.byteLength(text) }).end(text);
}

/**
 * Acts, and then sends white space a byte at a time, which defeats a timeout that only measures
 * silence. Returns what sends the rest of the body.
 */
function startDripping({ act, outgoing }: Exchange): () => void {
  const { status, body } = replyOf(act);
  outgoing.writeHead(status, JSON_TYPE).write(' ');
  const drip = setInterval(() => (outgoing.destroyed ? clearInterval(drip) : outgoing.write(' ')), DRIP_INTERVAL_MS);
  return () => {
    clearInterval(drip);
    outgoing.end(JSON.stringify(body));
  };
}
