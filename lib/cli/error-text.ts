import { describeError } from '@/lib/platform/log';
import { SetupError } from '@/lib/platform/setup-error';

/** For a command's report. A `SetupError` is in our own words, so nothing in it is hidden. */
export function errorText(error: unknown): string {
  return error instanceof SetupError ? error.message : describeError(error).message;
}
