import { once } from 'node:events';
import { type AddressInfo, createServer, type Server } from 'node:net';
import { SetupError } from '@/lib/platform/setup-error';

export const LOOPBACK = '127.0.0.1';

export interface Address {
  host: string;
  port: number;
  /** The setting that chose the port. */
  setting: 'PORT' | 'SANDBOX_PORT' | 'WORKER_METRICS_PORT';
}

export async function listen(server: Server, { host, port, setting }: Address): Promise<void> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new SetupError(
      code === 'EADDRINUSE'
        ? `Port ${port} is in use. Stop what is listening there, or set ${setting} to another port.`
        : `Cannot listen on ${host} port ${port} (${code}). Check HOST and ${setting}.`,
    );
  }
}

/** Fails as `listen` would, before any time is spent on starting. Returns the port, which for 0 the system picks. */
export async function checkPort(address: Address): Promise<number> {
  const server = createServer((socket) => socket.destroy());
  await listen(server, address);
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** A free port on loopback: `preferred`, if that one is. */
export function freePort(preferred = 0): Promise<number> {
  const check = (port: number): Promise<number> => checkPort({ host: LOOPBACK, port, setting: 'PORT' });
  return check(preferred).catch(() => check(0));
}
