import type { FailureCode } from '@/lib/domain/failure';
import type { Settings } from '@/lib/platform/settings';
import type { Database } from '@/lib/store/database';
import { RiskHooks } from './hook';
import { Limits } from './limits';

export interface Risk {
  limits: Limits;
  hooks: RiskHooks;
  /** Of the requests that are running in this process, for their copies to share. */
  verdicts: Map<string, Promise<FailureCode | null>>;
}

export function createRisk(database: Database, settings: Pick<Settings, 'secret' | 'mode' | 'risk'>): Risk {
  return {
    limits: new Limits(database, settings.secret, settings.risk),
    hooks: new RiskHooks(database, settings),
    verdicts: new Map(),
  };
}
