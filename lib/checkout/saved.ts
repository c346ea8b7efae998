import type { Locale } from '@/lib/domain/locale';
import type { KeyValueStorage } from './environment';
import type { Intent } from './intent';

/** One saved value. Storage is a help and never a guard, so where it fails the value is simply absent. */
export interface Slot<Value> {
  key: string;
  read(): Value | null;
  write(value: Value | null): void;
}

function slot<Value>(storage: KeyValueStorage, key: string, isValid: (value: Value) => boolean): Slot<Value> {
  return {
    key,
    read(): Value | null {
      try {
        const value = JSON.parse(storage.getItem(key) ?? 'null');
        return value !== null && isValid(value) ? value : null;
      } catch {
        return null;
      }
    },
    write(value: Value | null): void {
      try {
        if (value === null) storage.removeItem(key);
        else storage.setItem(key, JSON.stringify(value));
      } catch {
        // The server gives each attempt number to one key, whatever this browser forgets.
      }
    },
  };
}

export function savedIntent(storage: KeyValueStorage, reference: string): Slot<Intent> {
  return slot(
    storage,
    `marra:intent:${reference}`,
    ({ attempt, startedAt, request }) =>
      Number.isInteger(attempt) && Number.isFinite(startedAt) && request?.body.attempt === attempt,
  );
}

/** The page that left for the bank. The provider knows only the operation, and sends the customer back to that. */
export function savedReturn(storage: KeyValueStorage, operationId: string): Slot<{ token: string; locale: Locale }> {
  return slot(storage, `marra:return:${operationId}`, ({ token }) => typeof token === 'string');
}
