import { browser } from '@/lib/checkout/browser';
import type { Environment } from '@/lib/checkout/environment';
import { awaitsNews, type Screen, screenFor } from '@/lib/checkout/screen';
import { CheckoutSession } from '@/lib/checkout/session';
import type { CheckoutResource } from '@/lib/contract/resources';
import { Host } from '../runtime/scheduler';
import { SECOND } from '../runtime/time';
import type { World } from '../world';

const PAGE_TIMEOUT_MS = 10 * SECOND;

/** One browser, whose tabs share its storage, its clock and its connection. */
export class Device {
  readonly items = new Map<string, string>();
  readonly tabs = new Set<Tab>();
  offlineUntil = 0;

  constructor(readonly skewMs: number) {}
}

/** One page, with the checkout's own session in it. It does what `useSession` does in React. */
export class Tab {
  readonly host = new Host('tab');
  session!: CheckoutSession;
  private polling = new AbortController();
  private onChange = () => {};

  constructor(
    private readonly world: World,
    private readonly device: Device,
  ) {
    this.host.skewMs = device.skewMs;
  }

  get screen(): Screen {
    const { checkout, intent, connection } = this.session.state;
    return screenFor(checkout, intent, connection);
  }

  async load(token: string, markedAttempt: number | null, show: (checkout: CheckoutResource, screen: Screen) => void) {
    const env = this.environment();
    let checkout: CheckoutResource | undefined;
    while (!checkout?.reference) {
      await this.world.scheduler.sleep(this.world.random.duration(10, 5 * SECOND));
      const page = env.fetch(`/api/checkout/${token}`, { signal: AbortSignal.timeout(PAGE_TIMEOUT_MS) });
      checkout = await page.then((response) => response.json()).catch(() => undefined);
    }
    this.session = new CheckoutSession(env, { token, checkout, markedAttempt });
    this.session.subscribe(() => {
      show(this.session.state.checkout, this.screen);
      this.onChange();
    });
    this.session.start();
    this.device.tabs.add(this);
    void this.poll();
  }

  nextChange(): Promise<void> {
    return new Promise((resolve) => {
      this.onChange = resolve;
    });
  }

  close(): void {
    this.host.isAlive = false;
    this.device.tabs.delete(this);
  }

  private async poll(): Promise<void> {
    this.polling.abort();
    this.polling = new AbortController();
    const { signal } = this.polling;
    while (!signal.aborted && awaitsNews(this.session.state.checkout)) {
      await this.session.poll(signal);
      await this.world.scheduler.sleep(this.session.pollGapMs);
    }
  }

  private tellOtherTabs(key: string): void {
    const { scheduler, random } = this.world;
    for (const other of this.device.tabs) {
      if (other === this || key !== other.session.saved.key) continue;
      scheduler.after(random.duration(1, SECOND), other.host, () => {
        other.session.resume();
        void other.poll();
      });
    }
  }

  private environment(): Environment {
    const { network, cluster, scheduler, random, checker } = this.world;
    const { items } = this.device;
    return {
      ...browser,
      newKey: () => random.hex(16),
      storage: {
        getItem: (key) => items.get(key) ?? null,
        setItem: (key, value) => items.set(key, value) && this.tellOtherTabs(key),
        removeItem: (key) => items.delete(key) && this.tellOtherTabs(key),
      },
      fetch: async (path, { method = 'GET', headers = {}, body, signal }) => {
        const letter = { method, path, headers: headers as Record<string, string>, body: body as string };
        const isOffline = scheduler.now < this.device.offlineUntil;
        const reply = isOffline ? null : await network.send('client', cluster, letter, signal as AbortSignal);
        if (!reply) throw new TypeError('Failed to fetch');
        const [, number, command] = /(\d+)\/(withdraw|abandon)$/.exec(path) ?? [];
        if (reply.status < 300 && reply.text.startsWith('{')) {
          if (command === 'withdraw') checker.heardOfWithdrawal(Number(number), JSON.parse(reply.text));
          if (command === 'abandon') checker.heardOfAbandonment(Number(number), JSON.parse(reply.text));
        }
        return new Response(reply.text, { status: reply.status });
      },
    };
  }
}
