import { parentPort } from 'node:worker_threads';
import { takeOverGlobals, world } from './runtime/globals';
import { World } from './world';

takeOverGlobals();
process.on('unhandledRejection', (error) => world.checker.report('error', `Nothing caught ${(error as Error).stack}`));
parentPort?.on('message', async ({ seed, isTraced }: { seed: number; isTraced: boolean }) => {
  const next = new World(seed, isTraced ? [] : null);
  parentPort?.postMessage(await next.run());
});
