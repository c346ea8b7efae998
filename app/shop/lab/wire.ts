import type { Environment } from '@/lib/checkout/environment';

export interface WireState {
  line: 'sound' | 'about to drop' | 'down';
  /** Requests to pay that left the browser, and how many of them were cut. */
  sent: number;
  cut: number;
}

/** The connection between the lab's checkout and Marra. If it is to drop, it does so at the first press of Pay. */
export class Wire {
  state: WireState;
  private readonly open = new Set<AbortController>();

  constructor(
    private readonly cutUrl: string,
    drops: boolean,
    private readonly onChange: (state: WireState) => void,
  ) {
    this.state = { line: drops ? 'about to drop' : 'sound', sent: 0, cut: 0 };
  }

  fetch: Environment['fetch'] = (path, init) => {
    const isAttempt = path.endsWith('/attempts');
    if (isAttempt) this.update({ sent: this.state.sent + 1 });
    if (isAttempt && this.state.line === 'about to drop') this.drop();
    if (this.state.line !== 'down') return this.carry(path, init);

    if (isAttempt) this.update({ cut: this.state.cut + 1 });
    return fetch(this.cutUrl, isAttempt ? init : { signal: init.signal });
  };

  mend(): void {
    this.update({ line: 'sound' });
    // As a browser does when its network returns, so that the checkout does not sit out its backoff.
    dispatchEvent(new Event('online'));
  }

  /** A poll that is waiting on the server goes down with the line. */
  private drop(): void {
    this.update({ line: 'down' });
    for (const request of this.open) request.abort();
  }

  private carry(path: string, init: RequestInit): Promise<Response> {
    const request = new AbortController();
    init.signal?.addEventListener('abort', () => request.abort());
    this.open.add(request);
    return fetch(path, { ...init, signal: request.signal }).finally(() => this.open.delete(request));
  }

  private update(changes: Partial<WireState>): void {
    this.state = { ...this.state, ...changes };
    this.onChange(this.state);
  }
}
