/** Room for so much at once, of which one holder may have a share. */
export class Places {
  taken = 0;
  private readonly byHolder = new Map<string, number>();

  constructor(
    private readonly size: number,
    private readonly share: number,
  ) {}

  get isFull(): boolean {
    return this.taken >= this.size;
  }

  hasItsShare(holder: string): boolean {
    return (this.byHolder.get(holder) ?? 0) >= this.size * this.share;
  }

  /** A negative count gives places back. */
  add(holder: string, count: number): void {
    const held = (this.byHolder.get(holder) ?? 0) + count;
    if (held === 0) this.byHolder.delete(holder);
    else this.byHolder.set(holder, held);
    this.taken += count;
  }
}
