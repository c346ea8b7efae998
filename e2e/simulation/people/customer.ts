import type { Attempt } from '@/lib/checkout/intent';
import { returnFromProvider } from '@/lib/payments/checkout-page';
import type { CardKind } from '../banks/bank';
import type { Press } from '../checker/facts';
import { DAY, MINUTE, SECOND } from '../runtime/time';
import type { World } from '../world';
import { Device, Tab } from './tab';

const MAX_PRESSES = 3;
const MAX_PATIENCE_MS = 6 * MINUTE;

export function drawCard({ random }: World): CardKind {
  return random.weighted({ pays: 70, declines: 15, challenges: 13, invalid: 2 });
}

/** A customer opens a payment's page, perhaps more than once. */
export function visit(world: World, token: string): void {
  const { faults, random } = world;
  const newDevice = () => new Device(faults.strikes('browser_clock_wrong') ? random.between(-DAY, DAY) : 0);
  const device = newDevice();
  new Customer(world, token, device).open(random.duration(100, 10 * SECOND));
  if (faults.strikes('second_tab')) new Customer(world, token, device).open(random.duration(100, MINUTE));
  if (faults.strikes('second_device')) new Customer(world, token, newDevice()).open(random.duration(100, MINUTE));
}

/** Does what one tab invites them to, until it shows a result or they lose patience. */
class Customer {
  /** In this tab, or before it was reloaded. */
  private readonly pressed: Press[] = [];

  constructor(
    private readonly world: World,
    private readonly token: string,
    private readonly device: Device,
  ) {}

  open(delayMs: number, markedAttempt: number | null = null): void {
    const { scheduler, random, checker } = this.world;
    const tab = new Tab(this.world, this.device);
    scheduler.after(delayMs + random.duration(MINUTE, MAX_PATIENCE_MS), tab.host, () => tab.close());
    scheduler.after(delayMs, tab.host, async () => {
      await tab.load(this.token, markedAttempt, (checkout, screen) =>
        checker.sawScreen(checkout, screen, this.pressed),
      );
      await this.use(tab);
      tab.close();
    });
  }

  private async use(tab: Tab): Promise<void> {
    const { scheduler, random } = this.world;
    for (;;) {
      await scheduler.sleep(random.duration(200, 5 * SECOND));
      const { screen } = tab;
      if (screen.kind === 'result') return;
      if (screen.kind === 'bank') await this.meetBank(tab, screen.attempt);
      else if (screen.kind === 'waiting' || !screen.ready) await tab.nextChange();
      else if (this.pressed.length === MAX_PRESSES) return;
      else if (random.chance(0.03)) await tab.session.cancel();
      else this.pay(tab);
    }
  }

  private pay(tab: Tab): void {
    const { faults, random, provider, scheduler } = this.world;
    const press = () => {
      const source = provider.bank.tokenize(drawCard(this.world));
      const request = tab.session.pay({ source, locale: 'en' }) && tab.session.state.intent?.request;
      if (request) this.pressed.push({ attempt: request.body.attempt, key: request.key });
    };
    if (faults.strikes('browser_offline'))
      this.device.offlineUntil = scheduler.now + random.duration(SECOND, 5 * MINUTE);
    press();
    if (faults.strikes('double_click')) scheduler.after(random.duration(1, 300), tab.host, press);
    if (!faults.isDue('tab_reloaded')) return;
    scheduler.after(random.duration(1, 5 * SECOND), tab.host, () => {
      faults.count('tab_reloaded');
      if (faults.strikes('storage_cleared')) this.device.items.clear();
      tab.close();
      this.open(1, tab.session.state.intent?.attempt ?? null);
    });
  }

  private async meetBank(tab: Tab, attempt: Attempt): Promise<void> {
    const { random, provider, scheduler, cluster } = this.world;
    if (attempt.can_abandon && random.chance(0.1)) return void (await tab.session.abandon(attempt));
    const reply = await tab.session.requestAction(attempt, 'en');
    const action = reply.kind === 'answer' && reply.action;
    if (!action) return;

    // A few take longer than Marra waits. The bank's page does not depend on the tab.
    const delayMs = random.chance(0.03) ? random.between(14 * MINUTE, 20 * MINUTE) : random.duration(500, 10 * SECOND);
    const isPassed = random.chance(0.9);
    provider.later(delayMs, () => provider.bank.decideChallenge(action, isPassed));
    if (attempt.can_abandon && random.chance(0.1)) return;
    await scheduler.sleep(delayMs + 1);
    if (action.type === 'script') await tab.session.afterAction(attempt);
    else cluster.run('web', (engine) => returnFromProvider(engine, attempt.id));
  }
}
