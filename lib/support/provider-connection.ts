import { type Connected, type Connection, connectAccount } from '@/lib/payments/connect-account';
import { type Actor, changeAndLog } from './staff-log';

/** `connectAccount` waits on the provider, so only its write shares a transaction with the entry. */
export function connectAndLog(
  parts: Parameters<typeof connectAccount>[0],
  by: Actor,
  connection: Connection,
): Promise<Connected> {
  const { merchantId, replacing, provider, shared } = connection;
  const action = replacing ? 'provider.keys_replaced' : 'provider.connected';
  const detail = replacing ? {} : { provider, shared };
  return connectAccount(parts, connection, (write) =>
    changeAndLog(parts.database, by, action, write, ({ id }) => ({ merchantId, subject: id, detail })),
  );
}
