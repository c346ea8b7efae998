import { createHmac } from 'node:crypto';
import type { RequestKey } from '@/lib/domain/decision';
import { idAt, TAG_DIGITS } from '@/lib/domain/ids';
import type { PaymentTerms } from '@/lib/domain/payment';
import { referenceFrom } from '@/lib/domain/reference';
import { deriveKey } from '@/lib/platform/encryption';

export type Identity = Pick<PaymentTerms, 'id' | 'reference' | 'token' | 'keySeed'>;

/** What a request's key decides of its payment. The provider is told both, the tag as part of an operation's id. */
export interface Names {
  reference: string;
  tag: string;
}

/**
 * A payment's names and secrets are derived and not drawn. So one that a restored database has forgotten can be made
 * again from what its provider kept, and a resend of its key finds it.
 */
export class Identities {
  private readonly key: Buffer;

  constructor(secret: string) {
    this.key = deriveKey(secret, 'payment identities');
  }

  /** A later `draw` is for when another payment has the reference. */
  names(merchantId: string, { scope, key }: RequestKey, draw: number): Names {
    const hex = this.digest(`names ${merchantId} ${draw} ${scope} ${key}`);
    // The first digit is never zero, which a spreadsheet would drop.
    const digits = 1e10 + (Number.parseInt(hex.slice(0, 13), 16) % 9e10);
    return { reference: referenceFrom(String(digits)), tag: hex.slice(-TAG_DIGITS) };
  }

  identity(merchantId: string, { reference, tag }: Names, createdAt: Date): Identity {
    const hex = this.digest(`identity ${merchantId} ${reference} ${tag} ${createdAt.getTime()}`);
    return {
      id: idAt('pay', createdAt, tag + hex.slice(0, 20)),
      reference,
      token: idAt('t', createdAt, hex.slice(20, 40)) + hex.slice(40, 68),
      keySeed: hex.slice(68, 124),
    };
  }

  private digest(text: string): string {
    return createHmac('sha512', this.key).update(text).digest('hex');
  }
}
