import { SetupError } from '@/lib/platform/setup-error';
import { errorText } from '../error-text';

export interface Check {
  name: string;
  /** The provider account that it is about. */
  account?: string;
  status: 'ok' | 'failed' | 'skipped';
  detail: string;
}

export function skipped(name: string, detail: string): Check {
  return { name, status: 'skipped', detail };
}

/** `examine` says what it saw, or throws what is wrong. */
export async function check(name: string, examine: () => Promise<string>): Promise<Check> {
  try {
    return { name, status: 'ok', detail: await examine() };
  } catch (error) {
    return { name, status: 'failed', detail: errorText(error) };
  }
}

export function demand(isSo: unknown, otherwise: string): asserts isSo {
  if (!isSo) throw new SetupError(otherwise);
}
