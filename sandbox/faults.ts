import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { z } from 'zod';
import { OPERATION_KINDS, type OperationKind } from './records';

const MAX_WAIT_MS = 3_600_000;

/** These strike an event on its way out. Every other fault strikes a call. */
const WEBHOOK_FAULTS = ['webhook_late', 'webhook_twice', 'webhook_reversed', 'webhook_never'] as const;

export const faultSchema = z
  .strictObject({
    type: z.enum([
      'drop_before',
      'drop_after',
      'error_before',
      'error_after',
      'delay_before',
      'delay_after',
      'garbage',
      'trickle',
      'never_ends',
      'not_found',
      'late',
      'wrong_amount',
      'declined',
      'pending',
      'webhook_first',
      ...WEBHOOK_FAULTS,
    ]),
    /** How long a fault that takes time lasts. Without it, until it is released. */
    ms: z.int().min(0).max(MAX_WAIT_MS).optional(),
    /** For the two errors. */
    status: z.int().min(400).max(599).optional(),
    /** After this long it is released, for a caller who may never come back to do so. */
    lifetime_ms: z.int().min(0).max(MAX_WAIT_MS).optional(),
    reference: z.string().optional(),
    account: z.string().optional(),
    kind: z.enum(OPERATION_KINDS).optional(),
    call: z.enum(['send', 'lookup', 'close', 'inspect', 'any']).default('send'),
    count: z.union([z.int().min(1), z.literal('always')]).default(1),
  })
  .refine(({ type, kind }) => type !== 'pending' || kind === 'refund', { path: ['kind'] });

export type FaultRequest = z.input<typeof faultSchema>;

type FaultRule = z.output<typeof faultSchema>;

export type FaultResource = FaultRule & { id: string; hits: number };

export type Misbehaviour = Pick<FaultRule, 'type' | 'ms' | 'status'> & { released?: AbortSignal };

export type CallFaultType = Exclude<FaultRule['type'], (typeof WEBHOOK_FAULTS)[number]>;

export interface CallLabels {
  call: 'send' | 'lookup' | 'close' | 'inspect' | 'webhook';
  kind: OperationKind;
  account: string;
  reference: string;
}

/** For a signal that any number of held calls may be listening to. */
export function sharedAbortController(): AbortController {
  const controller = new AbortController();
  setMaxListeners(Number.POSITIVE_INFINITY, controller.signal);
  return controller;
}

/** The faults that were asked for through the control endpoint. They do not outlive the process. */
export class Faults {
  readonly #faults = new Map<string, { resource: FaultResource; release: AbortController }>();

  add(rule: FaultRule): FaultResource {
    const resource = { id: randomUUID(), ...rule, hits: 0 };
    this.#faults.set(resource.id, { resource, release: sharedAbortController() });
    if (rule.lifetime_ms !== undefined) {
      setTimeout(() => this.release(({ id }) => id === resource.id), rule.lifetime_ms).unref();
    }
    return resource;
  }

  /** Oldest first. */
  list(): FaultResource[] {
    return [...this.#faults.values()].map(({ resource }) => resource);
  }

  find(id: string): FaultResource | undefined {
    return this.#faults.get(id)?.resource;
  }

  /** Uses up one hit of the oldest fault that matches. */
  take(labels: CallLabels): Misbehaviour | undefined {
    for (const { resource, release } of this.#faults.values()) {
      if (!strikes(resource, labels)) continue;
      resource.hits += 1;
      return { ...resource, released: release.signal };
    }
    return undefined;
  }

  /** Ends the chosen faults, and lets go of the calls that they hold. */
  release(isChosen: (fault: FaultResource) => boolean): void {
    for (const { resource, release } of this.#faults.values()) {
      if (!isChosen(resource)) continue;
      this.#faults.delete(resource.id);
      release.abort();
    }
  }
}

function strikes(fault: FaultResource, labels: CallLabels): boolean {
  const isOnWebhooks = WEBHOOK_FAULTS.some((type) => type === fault.type);
  return (
    (fault.count === 'always' || fault.hits < fault.count) &&
    (labels.call === 'webhook' ? isOnWebhooks : !isOnWebhooks && [labels.call, 'any'].includes(fault.call)) &&
    (fault.kind ?? labels.kind) === labels.kind &&
    (fault.account ?? labels.account) === labels.account &&
    (fault.reference ?? labels.reference) === labels.reference
  );
}
