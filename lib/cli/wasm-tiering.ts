import { setFlagsFromString } from 'node:v8';

/**
 * By default V8 optimises Prisma's query compiler after a few queries, which doubles the processor time of a start.
 * With this budget, only WebAssembly that stays busy is optimised.
 */
export const WASM_TIERING = '--wasm-tiering-budget=500000000';

export function optimiseOnlyBusyWasm(): void {
  setFlagsFromString(WASM_TIERING);
}
