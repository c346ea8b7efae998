import { availableParallelism } from 'node:os';

/** Each may hold 30 of the test PostgreSQL's 200 connections. */
const MAX_WORKERS = 6;

/** How many test files run at once. Tests often wait, so it takes a few more than the cores to keep every core busy. */
export function testWorkers(spare: number): number {
  return Math.min(availableParallelism() + spare, MAX_WORKERS);
}
