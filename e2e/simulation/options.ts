import { InvalidArgumentError } from 'commander';

/** The generator takes a seed of 32 bits, and a run counts up from its first. */
export const MAX_NUMBER = 1_000_000_000;

export function wholeNumber(text: string): number {
  const value = Number(text.replace(/[,_]/g, ''));
  if (Number.isInteger(value) && value >= 1 && value <= MAX_NUMBER) return value;
  throw new InvalidArgumentError(`It must be a whole number from 1 to ${MAX_NUMBER}.`);
}
