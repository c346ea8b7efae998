import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { LOOPBACK } from '@/lib/cli/ports';

export type Relay = Awaited<ReturnType<typeof startRelay>>;

/** A TCP proxy on loopback. Each new connection goes to the next of `targets`, which may be changed at any time. */
export async function startRelay(...targets: number[]) {
  const sockets = new Set<Socket>();
  const state = { targets, turn: 0 };
  const server = createServer({ noDelay: true }, (client) => {
    const port = state.targets[state.turn++ % state.targets.length];
    const target = connect({ host: LOOPBACK, port, noDelay: true });
    for (const [from, to] of [
      [client, target],
      [target, client],
    ]) {
      sockets.add(from);
      from.pipe(to);
      from.on('error', () => to.destroy()).on('close', () => sockets.delete(from) && to.end());
    }
  });
  await once(server.listen({ host: LOOPBACK, port: 0, backlog: 4_096 }), 'listening');
  /** Cuts every connection, wherever it has got to. */
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  const stop = async () => {
    server.close();
    cut();
  };
  return Object.assign(state, { port: (server.address() as AddressInfo).port, cut, stop });
}
