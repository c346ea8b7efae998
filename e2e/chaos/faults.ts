import { setTimeout as sleep } from 'node:timers/promises';
import type { Relay } from '@/e2e/support/relay';
import type { Topology } from './databases';
import { type Dice, dice } from './dice';
import type { Installation } from './installation';
import type { Victim } from './victim';

const DOWN_MS = [0, 3_000] as const;
/** The longest outlast a claim's lease, a job's heartbeat and a query's timeout. */
const FROZEN_MS = [1_000, 20_000] as const;
const OUTAGE_MS = 60_000;
const CALM_MS = [1_000, 5_000] as const;
/** Customers wait out most faults. Without longer calms, a load that has fallen behind would never catch up. */
const CATCH_UP_MS = [10_000, 30_000] as const;
const CUTS = { count: 10, apartMs: 200 };

/** `hold` waits, and ends early when the faults are called off. */
type Strike = (roll: Dice, hold: (ms: number) => Promise<unknown>) => Promise<void>;
type Fault = [name: string, strike: Strike];

function kill(victims: () => Victim[], downMs?: number): Strike {
  return async (roll, hold) => {
    const victim = roll.pick(victims());
    await victim.kill();
    await hold(downMs ?? roll.between(...DOWN_MS));
    await victim.start();
  };
}

function freeze(victims: () => Victim[]): Strike {
  return async (roll, hold) => {
    const victim = roll.pick(victims());
    victim.freeze();
    await hold(roll.between(...FROZEN_MS));
    victim.thaw();
  };
}

function cut(relay: Relay): Strike {
  return async (_roll, hold) => {
    for (let cuts = 0; cuts < CUTS.count; cuts++) {
      relay.cut();
      await hold(CUTS.apartMs);
    }
  };
}

function killAndFreeze(name: string, victims: () => Victim[]): Fault[] {
  return [
    [`kill ${name}`, kill(victims)],
    [`freeze ${name}`, freeze(victims)],
  ];
}

/** Lanes strike side by side, each at its own victims. Those of `once` come only in a lane's first round. */
function lanesOf(installation: Installation, topology: Topology): { always: Fault[]; once: Fault[] }[] {
  const { webs, workers, sandbox, database, front, toProvider } = installation;
  const { pooler } = database;
  const processes = [...killAndFreeze('web', () => webs), ...killAndFreeze('worker', () => workers)];
  const beneath = [
    ...killAndFreeze('PostgreSQL', () => [database.server]),
    ...(pooler ? killAndFreeze('PgBouncer', () => [pooler]) : []),
    ...killAndFreeze('provider', () => [sandbox]),
  ];
  const cuts: Fault[] = [
    ['cut clients', cut(front)],
    ['cut database', cut(database.relay)],
    ['cut provider', cut(toProvider)],
  ];
  const outage: Fault = ['provider down for a minute', kill(() => [sandbox], OUTAGE_MS)];
  return [
    { always: [...processes, ...cuts], once: [] },
    { always: beneath, once: topology === 'failover' ? [outage, ['failover', database.failOver]] : [outage] },
  ];
}

/** Strikes with every fault once, and then until the load has all begun. Ends with everything running, and counts each fault. */
export async function injectFaults(
  installation: Installation,
  { topology, seed }: { topology: Topology; seed: number },
  { begun: enough, isBehind }: { begun: AbortSignal; isBehind(): boolean },
  say: (line: string) => void,
): Promise<Map<string, number>> {
  const counts = new Map<string, number>();
  const lanes = lanesOf(installation, topology).map(async ({ always, once }, lane) => {
    const roll = dice(seed, `lane ${lane}`);
    for (let round = 0; round === 0 || !enough.aborted; round++) {
      const signal = round === 0 ? undefined : enough;
      const hold = (ms: number) => sleep(ms, undefined, { signal }).catch(() => {});
      for (const [name, strike] of roll.shuffled(round === 0 ? [...always, ...once] : always)) {
        const [calmMs, catchUpMs] = [roll.between(...CALM_MS), roll.between(...CATCH_UP_MS)];
        await hold(round > 0 && isBehind() ? catchUpMs : calmMs);
        if (signal?.aborted) return;
        say(name);
        counts.set(name, (counts.get(name) ?? 0) + 1);
        await strike(roll, hold);
      }
    }
  });
  await Promise.all(lanes);
  return counts;
}
