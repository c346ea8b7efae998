import { availableParallelism } from 'node:os';

/** Each may hold 30 of the test PostgreSQL's 200 connections. */
const MAX_WORKERS = 6;

/** How many test files run at once. Tests often wait, so one more than the cores keeps every core busy. */
export const TEST_WORKERS = Math.min(availableParallelism() + 1, MAX_WORKERS);
