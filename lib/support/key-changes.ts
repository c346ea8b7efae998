import type { Mode } from '@/lib/domain/outcome';
import { revokeApiKey } from '@/lib/store/api-keys';
import type { Database } from '@/lib/store/database';
import { createApiKey, hintOf } from '@/lib/store/merchants';
import { type Actor, changeAndLog } from './staff-log';

// The changes to API keys that the console and the `marra` command both make.

/** Returns the key. */
export function issueKey(
  database: Database,
  by: Actor,
  merchantId: string,
  mode: Mode,
  name?: string,
): Promise<string> {
  return changeAndLog(
    database,
    by,
    'key.created',
    (within) => createApiKey(within, merchantId, mode, name),
    (key) => ({ merchantId, detail: { hint: hintOf(key) } }),
  );
}

export async function endKey(database: Database, by: Actor, id: string): Promise<void> {
  await changeAndLog(
    database,
    by,
    'key.revoked',
    (within) => revokeApiKey(within, id),
    ({ merchantId, hint }) => ({ merchantId, subject: id, detail: { hint } }),
  );
}
