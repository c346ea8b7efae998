import type { Hop } from './fault-kinds';
import type { Host } from './runtime/scheduler';
import { HOUR, MINUTE } from './runtime/time';
import type { World } from './world';

export const MAX_DELAY_MS = 6 * HOUR;

export interface Letter {
  method: string;
  path: string;
  headers: Record<string, string>;
  body?: string;
}

export interface Reply {
  status: number;
  text: string;
}

export interface Server {
  /** Where the next request lands. */
  host(): Host;
  /** Null if it cuts the connection. */
  serve(letter: Letter): Promise<Reply | null>;
}

/** Carries requests and their replies, badly. */
export class Network {
  private sent = 0;
  private readonly latestArrived = new Map<Host, number>();

  constructor(private readonly world: World) {}

  /** Null if the connection is cut or `signal` fires. The request may arrive all the same. */
  send(hop: Hop, server: Server, letter: Letter, signal: AbortSignal): Promise<Reply | null> {
    const { scheduler, faults, random } = this.world;
    const sender = scheduler.host;
    return new Promise((resolve) => {
      if (signal.aborted) return resolve(null);
      signal.addEventListener('abort', () => resolve(null));
      const answer = (reply: Reply | null) => {
        const delayMs = faults.strikes(`${hop}.reply_delayed`) ? random.duration(50, MINUTE) : this.latency();
        this.world.resume(delayMs, sender, () => resolve(reply));
      };
      // Half of all losses are noticed at once, and the rest only by a deadline.
      const lose = () => random.chance(0.5) && answer(null);

      if (faults.strikes(`${hop}.duplicated`)) this.deliver(hop, server, letter, random.duration(1, HOUR), () => {});
      if (faults.strikes(`${hop}.request_dropped`)) return void lose();
      const isDelayed = faults.strikes(`${hop}.request_delayed`);
      if (isDelayed) lose();
      this.deliver(hop, server, letter, isDelayed ? random.duration(50, MAX_DELAY_MS) : this.latency(), (reply) => {
        if (faults.strikes(`${hop}.reply_dropped`)) return void lose();
        if (!faults.strikes(`${hop}.reply_garbled`)) return answer(reply);
        answer({ status: random.pick([200, 400, 404, 429, 502, 504]), text: '<html>Something went wrong' });
      });
    });
  }

  private latency(): number {
    return this.world.random.between(2, 40);
  }

  private deliver(hop: Hop, server: Server, letter: Letter, delayMs: number, back: (reply: Reply | null) => void) {
    const { world, latestArrived } = this;
    const { scheduler } = world;
    const [sender, number] = [scheduler.host, ++this.sent];
    const arrive = async () => {
      if (number < (latestArrived.get(sender) ?? 0)) world.faults.count(`${hop}.overtaken`);
      else latestArrived.set(sender, number);
      world.trace(`#${number} from ${sender.name}: ${letter.method} ${letter.path}`, letter.body);
      const reply = await server.serve(letter);
      world.trace(`#${number} answered ${reply?.status}`, reply?.text);
      back(reply);
    };
    // A request that is long on its way goes to whichever process is there when it arrives.
    scheduler.after(delayMs, world.host, () => scheduler.after(0, server.host(), arrive));
  }
}
