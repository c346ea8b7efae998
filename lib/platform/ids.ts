import { randomUUID } from 'node:crypto';
import { idAt } from '@/lib/domain/ids';

/** 28 hexadecimal digits from the system's generator. */
export function randomHex(): string {
  // A UUID comes from a buffered generator, which is many times faster than `randomBytes`.
  // The two groups that hold its version and variant each lose that digit.
  const uuid = randomUUID();
  return uuid.slice(0, 8) + uuid.slice(9, 13) + uuid.slice(15, 18) + uuid.slice(20, 23) + uuid.slice(26);
}

export function newId(prefix: string): string {
  return idAt(prefix, new Date(), randomHex());
}
