import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';

const CIPHER = 'aes-256-gcm';
const IV_BYTES = 12;
const TAG_BYTES = 16;
const FORMAT = 'v1.';

const derivedKeys = new Map<string, Buffer>();

/** A key for one purpose, so that no two uses of the installation's secret share one. */
export function deriveKey(secret: string, purpose: string): Buffer {
  const name = `${purpose} ${secret}`;
  const key = derivedKeys.get(name) ?? Buffer.from(hkdfSync('sha256', secret, 'marra', purpose, 32));
  derivedKeys.set(name, key);
  return key;
}

/** `rowId` is authenticated with the text, so that a value copied to another row does not open. */
export function encrypt(secret: string, rowId: string, text: string): string {
  const iv = randomBytes(IV_BYTES);
  const cipher = createCipheriv(CIPHER, deriveKey(secret, 'encryption'), iv).setAAD(Buffer.from(rowId));
  const body = Buffer.concat([cipher.update(text), cipher.final()]);
  return FORMAT + Buffer.concat([iv, body, cipher.getAuthTag()]).toString('base64url');
}

export function decrypt(secret: string, rowId: string, sealed: string): string {
  const bytes = Buffer.from(sealed.slice(FORMAT.length), 'base64url');
  const decipher = createDecipheriv(CIPHER, deriveKey(secret, 'encryption'), bytes.subarray(0, IV_BYTES))
    .setAAD(Buffer.from(rowId))
    .setAuthTag(bytes.subarray(-TAG_BYTES));
  return Buffer.concat([decipher.update(bytes.subarray(IV_BYTES, -TAG_BYTES)), decipher.final()]).toString();
}
