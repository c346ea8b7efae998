/** Each turn takes at least this share of a long line, so that the wait grows far more slowly than the line. */
const LINE_SHARE = 1 / 64;

/**
 * Lets a few through in each turn of the event loop, in the order they came. Work that has begun takes one step
 * a turn, so it would crawl if each turn had to serve a whole flood. An idle process turns at once.
 */
export class Turnstile {
  private readonly line: (() => void)[] = [];
  private passed = 0;

  constructor(private readonly perTurn: number) {}

  /** Gives nothing to wait for while this turn has room. */
  pass(): Promise<void> | undefined {
    if (this.passed >= this.perTurn) return new Promise((resolve) => this.line.push(resolve));
    if (this.passed++ === 0) setImmediate(() => this.turn());
    return undefined;
  }

  private turn(): void {
    const next = this.line.splice(0, Math.max(this.perTurn, this.line.length * LINE_SHARE));
    this.passed = next.length;
    if (this.passed > 0) setImmediate(() => this.turn());
    for (const letThrough of next) letThrough();
  }
}
