import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';

const TICK_MS = 5;

export interface Flood {
  url: string;
  connections: number;
  perSecond: number;
  seconds: number;
  /** The bytes of the next request. */
  request(): string;
}

/**
 * Sends on a schedule, whatever the answers, and drops a request that finds every connection busy.
 * Plain sockets, since a full client would be the slowest part. Gives the times to the first byte, by status.
 */
export async function flood({ url, connections, perSecond, seconds, request }: Flood) {
  const { hostname, port } = new URL(url);
  const idle: Socket[] = [];
  const sentAt = new Map<Socket, number>();
  const times: Record<string, number[]> = {};
  for (let count = 0; count < connections; count++) {
    const socket = connect(Number(port), hostname).on('data', (bytes) => {
      const start = bytes.indexOf('HTTP/1.1 ');
      if (start < 0) return;
      const status = bytes.toString('latin1', start + 9, start + 12);
      times[status] ??= [];
      times[status].push(performance.now() - sentAt.get(socket));
      sentAt.delete(socket);
      idle.push(socket);
    });
    await once(socket, 'connect');
    idle.push(socket);
  }

  const startedAt = performance.now();
  let [due, sent] = [0, 0];
  for (let elapsed = 0; elapsed < seconds * 1_000; elapsed = performance.now() - startedAt) {
    for (; due < (elapsed * perSecond) / 1_000; due++) {
      const socket = idle.shift();
      if (!socket) continue;
      sentAt.set(socket, performance.now());
      socket.write(request());
      sent++;
    }
    await sleep(TICK_MS);
  }
  await expect.poll(() => sentAt.size, { timeout: 60_000, intervals: [50] }).toBe(0);
  const answeredInSeconds = (performance.now() - startedAt) / 1_000;
  for (const socket of idle) socket.destroy();
  return { due, sent, times, answeredInSeconds };
}
