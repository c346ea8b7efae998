// All that the shop remembers, in one file of the data folder. A real shop has its database.
import { existsSync, readFileSync } from 'node:fs';
import { z } from 'zod';
import { dataPath } from '@/lib/platform/data-folder';
import { writePrivateFile } from '@/lib/platform/private-file';
import { settings } from '@/lib/platform/settings';
import { PRODUCTS } from './catalog';

const order = z.object({
  quantities: z.record(z.enum(PRODUCTS), z.int()),
  stage: z.enum(['reserved', 'fulfilled', 'released']),
  /** When it reached that stage. */
  sinceMs: z.number(),
});

const state = z.object({
  endpoint: z.object({ id: z.string(), secret: z.string() }).nullable(),
  orders: z.record(z.string(), order),
});

export type SavedOrder = z.infer<typeof order>;
type ShopState = z.infer<typeof state>;

function path(): string {
  return dataPath(settings().dataDir, 'shop');
}

export function readState(): ShopState {
  return existsSync(path()) ? state.parse(JSON.parse(readFileSync(path(), 'utf8'))) : { endpoint: null, orders: {} };
}

/** Nothing is awaited between the read and the write, so two requests of one process cannot undo each other. */
export function saveState(changes: Partial<ShopState>): void {
  writePrivateFile(path(), JSON.stringify({ ...readState(), ...changes }));
}
