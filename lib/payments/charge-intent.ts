import type { ChargeIntent } from '@/lib/domain/decision';
import type { FailureCode } from '@/lib/domain/failure';
import type { Engine } from './engine';
import type { Unrecorded } from './once';

export const DEFAULT_METHOD = 'card';

export function chargeIntent(
  engine: Engine,
  source: string,
  method: string,
  blocked: FailureCode | null,
  addressHash: string | null = null,
): ChargeIntent {
  return { source, method, addressHash, blocked, returnBase: `${engine.publicUrl}/return/` };
}

export function unsupported(field: string, message: string): Unrecorded {
  return { kind: 'unrecorded', code: 'not_supported_by_provider', field, message };
}
