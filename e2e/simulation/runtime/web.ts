// The parts of the web's classes that Marra, Hono and Stripe's SDK use. Node's own read a body through streams, which
// costs more than all the rest of a payment, and time out by the real clock.

type HeadersInit = Record<string, string> | Iterable<[string, string]>;

export class Headers extends Map<string, string> {
  constructor(init: HeadersInit = []) {
    super();
    for (const [name, value] of Symbol.iterator in init ? init : Object.entries(init)) this.set(name, value);
  }

  override get(name: string) {
    return (super.get(name.toLowerCase()) ?? null) as string;
  }

  override has(name: string) {
    return super.has(name.toLowerCase());
  }

  override set(name: string, value: string) {
    return super.set(name.toLowerCase(), String(value));
  }
}

class Message {
  readonly headers: Headers;

  constructor(
    readonly content: string,
    headers?: HeadersInit,
  ) {
    this.headers = new Headers(headers);
  }

  async text() {
    return this.content;
  }

  async json() {
    return JSON.parse(this.content);
  }

  async arrayBuffer() {
    return Buffer.from(this.content);
  }
}

export class Request extends Message {
  readonly method: string;
  readonly signal = new AbortSignal();

  constructor(
    readonly url: string,
    { method, headers, body = '' }: { method: string; headers: HeadersInit; body?: string },
  ) {
    super(body, headers);
    this.method = method;
    this.headers.set('content-length', String(Buffer.byteLength(body)));
  }
}

export class Response extends Message {
  readonly status: number;

  constructor(body: string | null, { status = 200, headers }: { status?: number; headers?: HeadersInit } = {}) {
    super(body ?? '', headers);
    this.status = status;
  }
}

const ABORTED = new Error('This operation was aborted');

export class AbortSignal {
  aborted = false;
  private listeners: (() => void)[] = [];

  static timeout(ms: number): AbortSignal {
    const signal = new AbortSignal();
    setTimeout(() => signal.fire(), ms);
    return signal;
  }

  static any(signals: AbortSignal[]): AbortSignal {
    const any = new AbortSignal();
    any.aborted = signals.some(({ aborted }) => aborted);
    for (const signal of signals) signal.addEventListener('abort', () => any.fire());
    return any;
  }

  addEventListener(_type: 'abort', listener: () => void): void {
    this.listeners.push(listener);
  }

  removeEventListener(_type: 'abort', listener: () => void): void {
    this.listeners = this.listeners.filter((other) => other !== listener);
  }

  throwIfAborted(): void {
    if (this.aborted) throw ABORTED;
  }

  fire(): void {
    if (this.aborted) return;
    this.aborted = true;
    for (const listener of this.listeners) listener();
  }
}

export class AbortController {
  readonly signal = new AbortSignal();

  abort(): void {
    this.signal.fire();
  }
}
