import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { checkPort, LOOPBACK } from '@/lib/cli/ports';

/** Below those that the system gives to a server which asks for port 0, or to an outgoing connection. */
const PORTS = { from: 20_000, to: 32_768 };
const MAX_TRIES = 100;

/**
 * A free port that stays free, for a server that starts later, restarts, or must not be there. Tests in every process
 * claim one by binding its UDP twin, which the system lets go when the process ends.
 */
export async function reservePort(): Promise<number> {
  for (let tries = 1; ; tries++) {
    const port = randomInt(PORTS.from, PORTS.to);
    const claim = createSocket('udp4').unref();
    try {
      await once(claim.bind(port, LOOPBACK), 'listening');
      return await checkPort({ host: LOOPBACK, port, setting: 'PORT' });
    } catch (error) {
      claim.close();
      if (tries === MAX_TRIES) throw error;
    }
  }
}
