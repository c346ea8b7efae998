import { LRUCache } from 'lru-cache';
import type { Mode, Traits } from '@/lib/domain/outcome';
import { decrypt } from '@/lib/platform/encryption';
import { checkCredentials } from '@/lib/providers/keys';
import type { Adapter, BrowserSetup, Provider } from '@/lib/providers/port';
import type { SettlementFormat } from '@/lib/providers/settlement-format';
import { webhookSecretsReader } from '@/lib/store/webhook-secrets';
import { Breaker } from './breaker';
import { withDeadline } from './deadline';
import type { EngineParts } from './engine';
import { Gate } from './gate';

/** A merchant's account at a provider, ready to be called. */
export interface Account {
  id: string;
  merchantId: string;
  provider: string;
  /** The account's id at the provider. */
  account: string;
  /** Whether the merchant's other systems use it too, so that money which is not ours is no surprise. */
  shared: boolean;
  mode: Mode;
  traits: Traits;
  settlementFormat: SettlementFormat;
  adapter: Adapter;
  gate: Gate;
  browserSetup: BrowserSetup;
  /** The provider's, for this account. */
  trialSources: Partial<Record<keyof Provider['trialSources'], (signal: AbortSignal) => Promise<string>>>;
}

const MAX_CACHED = 10_000;
/** How long changed credentials take to reach every process. */
const CACHE_MS = 60_000;
const PING_DEADLINE_MS = 2_000;
/** A timer that fires this late shows that the process itself stood still. */
const STALL_MS = 100;

/** After a stall of our own the deadline passes before the answer is read, which says nothing of the provider. */
async function answersInTime(ping: (signal: AbortSignal) => Promise<boolean>): Promise<boolean> {
  const ask = (): Promise<boolean> => withDeadline(PING_DEADLINE_MS, false, ping).catch(() => false);
  const askedAt = performance.now();
  return (await ask()) || (performance.now() - askedAt > PING_DEADLINE_MS + STALL_MS && ask());
}

/** The provider accounts that this process has used. */
export class Accounts {
  private readonly cache = new LRUCache<string, Account>({
    max: MAX_CACHED,
    ttl: CACHE_MS,
    // What is known of a provider's health outlives a reload of its credentials.
    fetchMethod: (id, stale) => this.load(id, stale?.gate),
    noDeleteOnFetchRejection: true,
    noDeleteOnStaleGet: true,
  });

  /** Never cached, so that a retired secret stops working at once in every process. */
  readonly webhookSecrets: (id: string) => Promise<string[]>;

  constructor(private readonly parts: EngineParts) {
    this.webhookSecrets = webhookSecretsReader(parts.database, parts.settings.secret);
  }

  get(id: string): Promise<Account> {
    return this.cache.forceFetch(id);
  }

  inUse(): Account[] {
    return this.cache.dump().map(([, entry]) => entry.value);
  }

  private async load(id: string, gate?: Gate): Promise<Account> {
    const { database, providers, settings } = this.parts;
    const {
      merchantId,
      provider: name,
      account,
      shared,
      credentials,
    } = await database.prisma.providerAccount.findUniqueOrThrow({ where: { id } });
    const provider = providers[name];
    if (!provider) throw new Error(`Account ${id} is at "${name}", a provider that this version lacks`);

    const { traits } = provider;
    const stored = JSON.parse(decrypt(settings.secret, id, credentials));
    const access = { account, mode: settings.mode, credentials: checkCredentials(provider, stored, settings.mode) };
    const connected = { adapter: provider.connect(access), browserSetup: provider.browserSetup(access) };
    const trialSources = Object.entries(provider.trialSources).map(([kind, make]) => [kind, make?.bind(null, access)]);
    return {
      id,
      merchantId,
      provider: name,
      account,
      shared,
      mode: settings.mode,
      traits,
      settlementFormat: provider.settlementFormat,
      ...connected,
      trialSources: Object.fromEntries(trialSources),
      gate: gate ?? this.newGate(id, traits),
    };
  }

  private newGate(id: string, traits: Traits): Gate {
    const ping = async (signal: AbortSignal): Promise<boolean> => {
      const account = this.cache.peek(id, { allowStale: true }) ?? (await this.get(id));
      return account.adapter.ping(signal);
    };
    const breaker = new Breaker(
      () => answersInTime(ping),
      (state) => this.parts.log.warn({ providerAccountId: id, state }, 'provider breaker changed'),
    );
    return new Gate(traits, breaker);
  }
}
