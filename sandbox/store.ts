import { hash } from 'node:crypto';
import { join } from 'node:path';
import { settle } from './fees';
import { append, History } from './history';
import { type Journal, openJournal } from './journal';
import type { Card, Change, Charge, Dispute, Endpoint, Movement, Operation, SettlementEntry } from './records';

const ID_DIGITS = 24;

/** An operation's id follows from its key, so a send that is repeated after a crash gets the same one. */
export function operationId(account: string, key: string): string {
  return `sbx_${hash('sha256', `${account} ${key}`).slice(0, ID_DIGITS)}`;
}

/** Everything that the sandbox knows: in memory, and rebuilt from the journal at each start. */
export class Store {
  /** Each as it first stood. */
  readonly charges = new History<Charge>();
  readonly movements = new History<Movement>();
  readonly disputes = new History<Dispute>();
  readonly settlements = new History<SettlementEntry>();
  /** Hears of each new change, and of none that is replayed. */
  onCommit?: (change: Change) => void;
  readonly #endpoints = new Map<string, Endpoint>();
  readonly #secretHashes = new Map<string, string>();
  readonly #tokens = new Map<string, Card>();
  readonly #operations = new Map<string, Operation>();
  readonly #chargeIdsByChallenge = new Map<string, string>();
  readonly #operationIdsByReference = new Map<string, string[]>();
  readonly #disputes = new Map<string, Dispute>();
  readonly #journal: Journal<Change>;

  constructor(dataDir: string) {
    this.#journal = openJournal<Change>(join(dataDir, 'journal.jsonl'), (change) => this.#apply(change));
  }

  /** Synchronous, so no other request can come between a check and the change that it allowed. */
  commit(change: Change): void {
    this.#journal.append(change);
    this.#apply(change);
    this.onCommit?.(change);
  }

  endpoint(account: string): Endpoint | undefined {
    return this.#endpoints.get(account);
  }

  secretHash(account: string): string | undefined {
    return this.#secretHashes.get(account);
  }

  unspentToken(id: string): Card | undefined {
    return this.#tokens.get(id);
  }

  operation(account: string, id: string): Operation | undefined {
    const operation = this.#operations.get(id);
    return operation?.account === account ? operation : undefined;
  }

  /** The charge that a follow-up, movement or dispute belongs to. */
  charge(of: { charge: string }): Charge {
    return this.#operations.get(of.charge) as Charge;
  }

  chargeByChallenge(challengeId: string): Charge | undefined {
    const operation = this.#operations.get(this.#chargeIdsByChallenge.get(challengeId) ?? '');
    return operation?.kind === 'charge' ? operation : undefined;
  }

  /** Oldest first. */
  operationsOf(reference: string): Operation[] {
    return (this.#operationIdsByReference.get(reference) ?? []).flatMap((id) => this.#operations.get(id) ?? []);
  }

  /** What is authorized, and neither captured nor released. */
  held(reference: string): number {
    return this.operationsOf(reference).reduce(
      (sum, charge) => sum + (charge.kind === 'charge' && charge.status === 'authorized' ? charge.amount : 0),
      0,
    );
  }

  close(): void {
    this.#journal.close();
  }

  #apply({ account, endpoint, token, spentToken, operations = [], movement, dispute, settlement }: Change): void {
    if (account) this.#secretHashes.set(account.id, account.secretHash);
    if (endpoint) this.#endpoints.set(endpoint.account, endpoint);
    if (token) this.#tokens.set(token.id, token.card);
    if (spentToken) this.#tokens.delete(spentToken);
    for (const operation of operations) {
      if (!this.#operations.has(operation.id)) append(this.#operationIdsByReference, operation.reference, operation.id);
      if (operation.kind === 'charge' && !this.#operations.has(operation.id)) this.charges.add(operation);
      this.#operations.set(operation.id, operation);
      if (operation.kind === 'charge' && operation.challenge) {
        this.#chargeIdsByChallenge.set(operation.challenge.id, operation.id);
      }
    }
    if (movement) {
      this.movements.add(movement);
      this.settlements.add(settle(movement));
    }
    if (dispute) this.#applyDispute(dispute);
    if (settlement) this.#applySettlement(settlement);
  }

  #applySettlement(line: SettlementEntry): void {
    const known = this.settlements.list(line.reference).find(({ id }) => id === line.id);
    if (known) Object.assign(known, line);
    else this.settlements.add(line);
  }

  /** A dispute keeps the place in the history that its opening gave it. */
  #applyDispute(dispute: Dispute): void {
    const known = this.#disputes.get(dispute.id);
    if (known) {
      known.status = dispute.status;
      return;
    }
    this.#disputes.set(dispute.id, dispute);
    this.disputes.add(dispute);
  }
}
