import { createHmac, timingSafeEqual } from 'node:crypto';

/** How far a signature's time may be from ours, in either direction. */
const TOLERANCE_SECONDS = 300;

/** Checks a header of the form `t=<unix seconds>,v1=<hex>`: an HMAC-SHA256 of the time, a dot and the raw body. */
export function isFreshlySigned(header: string | null, body: Uint8Array, secrets: readonly string[]): boolean {
  const [, seconds, hex] = /^t=(\d{1,12}),v1=([0-9a-f]{64})$/.exec(header ?? '') ?? [];
  if (!hex || Math.abs(Date.now() / 1_000 - Number(seconds)) > TOLERANCE_SECONDS) return false;
  const given = Buffer.from(hex, 'hex');
  return secrets.some((secret) =>
    timingSafeEqual(given, createHmac('sha256', secret).update(`${seconds}.`).update(body).digest()),
  );
}
