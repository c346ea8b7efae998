import { perProcess } from './per-process';

export const CLIENT_ADDRESS_HEADER = 'x-marra-client-address';

/** Whether this process's requests come through Marra's own server, which overwrites that header. */
export const ownServer = perProcess('ownServer', () => ({ isInFront: false }));

/** Null under any other server, such as `next start`, where the header is whatever the client sent. */
export function trustedAddress(headers: Headers): string | null {
  return (ownServer().isInFront && headers.get(CLIENT_ADDRESS_HEADER)) || null;
}
