import { SetupError } from '@/lib/platform/setup-error';
import type { Database } from './database';
import type { Store } from './store';

/** A beat is begun, and not waited for, when the last is this old. */
const BEAT_MS = 1_000;
/** No process acts on a beat older than this. No restore is as quick. */
export const TRUST_MS = 3_000;

/** Which copy of the database this is. A standby has its primary's, and whatever is loaded from a dump has another. */
export const HOME = `(SELECT system_identifier FROM pg_control_system())
  || ' ' || (SELECT oid FROM pg_database WHERE datname = current_database()) || ' ' || 'installation'::regclass::oid`;

/** $1 and $2 are the home and the count of the last beat that the caller knows to have been committed. */
const IS_PAUSED = `(paused_at IS NOT NULL OR home <> ${HOME} OR home = $1 AND beat < $2)`;
const IS_BACK = "alive_at < now() - interval '1 minute'";

// A database that comes back from a silence may be a backup that nobody has owned up to yet. So for a day,
// `whole_until` stays where the silence began.
const BEAT = `
  UPDATE installation SET
    paused_at = CASE WHEN ${IS_PAUSED} THEN coalesce(paused_at, now()) END,
    whole_until = CASE WHEN ${IS_PAUSED} OR ${IS_BACK} OR back_at > now() - interval '1 day' THEN whole_until ELSE now() END,
    back_at = CASE WHEN ${IS_BACK} THEN now() ELSE back_at END,
    alive_at = now(), beat = beat + 1
  RETURNING home, beat, paused_at IS NOT NULL AS "isPaused"`;

// The count leaps past any that a process or a data folder may remember.
const RESUME = `
  UPDATE installation SET paused_at = NULL, home = ${HOME}, whole_until = now(), alive_at = now(), back_at = NULL,
    beat = greatest(beat, (extract(epoch FROM now()) * 1000)::bigint)`;

export const PAUSE_NOTICE = 'Marra is paused, because its database was restored or moved. Run `marra restore`.';

export interface Beat {
  home: string;
  beat: string;
}

/** Whether this process may act on what the database says. */
export class Pause {
  private isPaused = false;
  private trustedFromMs = Number.NEGATIVE_INFINITY;
  private beating: Promise<void> | null = null;

  constructor(
    private readonly database: Database,
    /** The latest that is known to be committed. A database that is behind it has lost commits. */
    public last: Beat | null = null,
  ) {}

  /** A busy process never waits here. */
  async isOn(): Promise<boolean> {
    const ageMs = performance.now() - this.trustedFromMs;
    if (ageMs > BEAT_MS && !this.beating) {
      this.beating = this.beat().finally(() => {
        this.beating = null;
      });
      // Whoever needs it is about to wait for it, and gets its error.
      this.beating.catch(() => undefined);
    }
    if (ageMs > TRUST_MS) await this.beating;
    return this.isPaused;
  }

  async check(): Promise<void> {
    if (await this.isOn()) throw new SetupError(PAUSE_NOTICE);
  }

  /** No provider is called and nothing is decided without a load or a commit, so this stops all of it. */
  guard(store: Store): Store {
    return {
      ...store,
      loadPayment: (selector) => this.check().then(() => store.loadPayment(selector)),
      commit: (changes) => this.check().then(() => store.commit(changes)),
    };
  }

  private async beat(): Promise<void> {
    const beganMs = performance.now();
    const { rows } = await this.database.pool.query(BEAT, [this.last?.home, this.last?.beat]);
    const [{ home, beat, isPaused }] = rows;
    this.isPaused = isPaused;
    this.last = { home, beat };
    this.trustedFromMs = beganMs;
  }
}

export interface Stoppage {
  pausedAt: Date;
  /** The last moment at which the database is known to have had everything. */
  wholeUntil: Date;
}

export async function beginPause({ pool }: Database): Promise<Stoppage> {
  const { rows } = await pool.query(`UPDATE installation SET paused_at = coalesce(paused_at, now())
    RETURNING paused_at AS "pausedAt", whole_until AS "wholeUntil"`);
  return rows[0];
}

export async function endPause({ prisma }: Database): Promise<void> {
  await prisma.$executeRawUnsafe(RESUME);
}
