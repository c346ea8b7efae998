import type { Courier } from './courier';
import { bodyOf, eventOf, type SandboxEvent } from './events';
import type { Faults, Misbehaviour } from './faults';
import { pause } from './pause';
import type { Change, Endpoint } from './records';
import { Refusal } from './refusal';
import type { Store } from './store';

/** Events that wait or are on their way. Beyond this new ones are lost, as they are at a restart. */
const MAX_BACKLOG = 50_000;

/** Tells each account's endpoint of every change, well or as badly as a fault asks. */
export class Webhooks {
  #backlog = 0;
  #call: { after?: Promise<void>; deliveries: Promise<void>[] } | undefined;
  /** By reference: lets go of the event that waits to be overtaken. */
  readonly #overtakes = new Map<string, () => void>();

  constructor(
    private readonly store: Store,
    private readonly faults: Faults,
    private readonly courier: Courier,
    private readonly stopped: AbortSignal,
  ) {
    store.onCommit = (change) => this.#publish(change);
  }

  register(endpoint: Endpoint): void {
    if (!this.courier.mayReach(new URL(endpoint.url))) throw new Refusal(400, 'address_not_allowed', 'url');
    this.store.commit({ endpoint });
  }

  /** Runs `act`, which is synchronous, and gives the deliveries of the webhooks that it caused. They wait for `after`. */
  causedBy<Result>(act: () => Result, after?: Promise<void>): { result: Result; deliveries: Promise<void>[] } {
    const deliveries: Promise<void>[] = [];
    this.#call = { after, deliveries };
    try {
      return { result: act(), deliveries };
    } finally {
      this.#call = undefined;
    }
  }

  #publish(change: Change): void {
    const account = (change.dispute ?? change.operations?.[0])?.account;
    if (!account || !this.store.endpoint(account) || this.#backlog >= MAX_BACKLOG) return;
    const event = eventOf(this.store, change);
    if (!event) return;

    const fault = this.faults.take({ call: 'webhook', kind: event.kind, account, reference: event.charge.reference });
    this.#backlog += 1;
    const delivery = this.#send(event, fault, this.#call?.after)
      .catch((error) => this.stopped.aborted || console.error(error.stack))
      .then(() => {
        this.#backlog -= 1;
      });
    this.#call?.deliveries.push(delivery);
  }

  async #send(event: SandboxEvent, fault?: Misbehaviour, after?: Promise<void>): Promise<void> {
    if (fault?.type === 'webhook_never') return;
    const { account, reference } = event.charge;
    const releaseOvertaken = this.#overtakes.get(reference);
    this.#overtakes.delete(reference);
    if (fault?.type === 'webhook_reversed') {
      const overtaken = new Promise<void>((resolve) => this.#overtakes.set(reference, resolve));
      await Promise.race([overtaken, pause(this.stopped, fault)]);
    }
    if (fault?.type === 'webhook_late') await pause(this.stopped, fault);
    await after;

    const deliver = (): Promise<void> => this.courier.deliver(() => this.store.endpoint(account), bodyOf(event));
    await Promise.all(fault?.type === 'webhook_twice' ? [deliver(), deliver()] : [deliver()]);
    releaseOvertaken?.();
  }
}
