import crypto from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers/promises';
import type { World } from '../world';
import { START, type Task } from './scheduler';
import { AbortController, AbortSignal, Headers, Request, Response } from './web';

/** A thread runs one world at a time. */
export let world: World;

export function enter(next: World): void {
  world = next;
}

class Timer {
  private task?: Task;

  constructor(
    private readonly callback: () => void,
    private readonly delayMs = 1,
    private readonly repeats = false,
  ) {
    this.refresh();
  }

  refresh(): this {
    this.cancel();
    const { scheduler } = world;
    this.task = scheduler.after(Math.max(this.delayMs, 1), scheduler.host, () => {
      if (this.repeats) this.refresh();
      this.callback();
    });
    return this;
  }

  cancel(): void {
    if (this.task) this.task.run = null;
  }

  unref(): this {
    return this;
  }
}

function virtualDate(): unknown {
  const RealDate = Date;
  const now = () => world.scheduler.now + world.scheduler.host.skewMs;
  // Not a subclass, whose instances would be slower in every comparison.
  function dateOfHost(...parts: [number] | []) {
    return parts.length === 0 ? new RealDate(now()) : new RealDate(...parts);
  }
  dateOfHost.prototype = RealDate.prototype;
  return Object.assign(dateOfHost, { now, parse: RealDate.parse, UTC: RealDate.UTC });
}

function randomUUID(): string {
  const hex = world.random.hex(15);
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-4${hex.slice(12, 15)}-8${hex.slice(15, 18)}-${hex.slice(18)}`;
}

/** From now on, all time and chance in this thread are the world's. */
export function takeOverGlobals(): void {
  const cancel = (timer?: Timer) => timer?.cancel();
  const globals = {
    Date: virtualDate(),
    setTimeout: (callback: () => void, ms: number) => new Timer(callback, ms),
    setInterval: (callback: () => void, ms: number) => new Timer(callback, ms, true),
    setImmediate: (callback: () => void) => world.scheduler.after(0, world.scheduler.host, callback),
    clearTimeout: cancel,
    clearInterval: cancel,
    AbortController,
    AbortSignal,
    Headers,
    Request,
    Response,
  };
  for (const [name, value] of Object.entries(globals)) Object.defineProperty(globalThis, name, { value });
  // Never zero, which lru-cache takes for "no time".
  performance.now = () => world.scheduler.now - START + 1;
  Math.random = () => world.random.fraction();
  Object.assign(globalThis.crypto, { randomUUID });
  Object.assign(crypto, {
    randomUUID,
    randomBytes: (count: number) => world.random.bytes(count),
    randomInt: (least: number, beyond: number) => world.random.between(least, beyond - 1),
  });
  Object.assign(timers, { setTimeout: (ms: number) => world.scheduler.sleep(ms) });
  syncBuiltinESMExports();
}
