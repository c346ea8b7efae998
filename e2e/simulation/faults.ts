import { FAULTS, type Fault } from './fault-kinds';
import { START } from './runtime/scheduler';
import { HOUR } from './runtime/time';
import type { World } from './world';

export const CALM_AT = START + 2 * HOUR;
/** Each world leaves some kinds out and makes others common, since one kind of fault can hide another. */
const STRENGTHS = [0, 0, 0.5, 1, 1, 4];

/** Decides which faults strike one world, and counts them. */
export class Faults {
  readonly counts: Partial<Record<Fault, number>> = {};
  private readonly chances = new Map<string, number>();

  constructor(private readonly world: World) {
    for (const [name, { chance }] of Object.entries(FAULTS)) {
      this.chances.set(name, chance * world.random.pick(STRENGTHS));
    }
  }

  /** For a fault that may turn out to be impossible. Whoever brings it about counts it. */
  isDue(fault: Fault): boolean {
    const { scheduler, random } = this.world;
    return scheduler.now < CALM_AT && random.chance(this.chances.get(fault) ?? 0);
  }

  count(fault: Fault): void {
    this.counts[fault] = (this.counts[fault] ?? 0) + 1;
    this.world.trace(`fault ${fault}`);
  }

  strikes(fault: Fault): boolean {
    const isDue = this.isDue(fault);
    if (isDue) this.count(fault);
    return isDue;
  }
}
