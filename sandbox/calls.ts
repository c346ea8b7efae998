import { hash } from 'node:crypto';
import { closeKey, type NewOperation } from './bank';
import { presentIdentity, presentOperation, type Resource } from './present';
import type { Identity, Operation, OperationKind } from './records';
import { Refusal } from './refusal';
import type { Store } from './store';

const FINGERPRINT_DIGITS = 16;

/** `running`: accepted, and not carried out yet. `hidden`: carried out, and not yet admitted to. */
export type Lock = 'running' | 'hidden';

/** The three things that can be done with a key, each at most once however often it is asked. */
export class Calls {
  readonly #locks = new Map<string, Lock>();

  constructor(
    private readonly store: Store,
    private readonly publicUrl: string,
  ) {}

  send(identity: Identity, kind: OperationKind, parameters: object, run: (first: NewOperation) => Operation): Resource {
    if (this.#locks.has(identity.id)) throw new Refusal(409, 'key_in_use');
    // The parameters come out of their schema, which gives them one order.
    const fingerprint = hash('sha256', JSON.stringify([kind, parameters])).slice(0, FINGERPRINT_DIGITS);
    const operation = this.store.operation(identity.account, identity.id) ?? run({ fingerprint, ...identity });
    const isSame = operation.kind === 'blocked' ? kind === 'charge' : operation.fingerprint === fingerprint;
    if (!isSame) throw new Refusal(422, 'key_conflict');
    return presentOperation(operation, this.publicUrl);
  }

  lookup(identity: Identity, kind: OperationKind): Resource {
    const lock = this.#locks.get(identity.id);
    const operation = this.store.operation(identity.account, identity.id);
    if (!operation && lock === 'running') return presentIdentity(identity, kind, 'processing');
    const resource = operation && lock !== 'hidden' ? presentOperation(operation, this.publicUrl) : undefined;
    if (resource?.kind !== kind) throw new Refusal(404, 'unknown_key');
    return resource;
  }

  close(identity: Identity): Resource {
    const lock = this.#locks.get(identity.id);
    if (lock === 'hidden') throw new Refusal(409, 'key_in_use');
    if (lock === 'running') return presentIdentity(identity, 'charge', 'processing');
    return presentOperation(closeKey(this.store, identity), this.publicUrl);
  }

  /** Locks a key unless another call has, and returns what undoes that. */
  lock({ id }: Identity, lock: Lock): () => void {
    if (this.#locks.has(id)) return () => {};
    this.#locks.set(id, lock);
    return () => this.#locks.delete(id);
  }
}
