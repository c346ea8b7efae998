import { DateTime, FixedOffsetZone, IANAZone } from 'luxon';
import { MINUTE_MS } from '@/lib/domain/limits';

/** Clocks are changed on a quarter of an hour, so within one the offset stays the same. */
export const OFFSET_STEP_MS = 15 * MINUTE_MS;

/** For one batch of rows. Asking a zone for its offset costs more than the rest of a row, so neighbours share it. */
export function localTimes(): (time: Date, timeZone: string) => DateTime {
  const offsets = new Map<string, FixedOffsetZone>();
  return (time, timeZone) => {
    const step = `${timeZone} ${Math.floor(time.getTime() / OFFSET_STEP_MS)}`;
    const zone = offsets.get(step) ?? FixedOffsetZone.instance(IANAZone.create(timeZone).offset(time.getTime()));
    offsets.set(step, zone);
    return DateTime.fromJSDate(time, { zone });
  };
}
