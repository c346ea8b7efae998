// `marra/client`.
export type { CallOptions, MarraOptions } from './connection';
export type { IntentOptions } from './intent';
export { Marra } from './marra';
export * from './results';
export type * from './shapes';
export * from './webhook';
