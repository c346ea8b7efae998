import { hash } from 'node:crypto';
import { Refusal } from './refusal';
import type { Store } from './store';

const BEARER_KEY = /^Bearer sk_sandbox_([A-Za-z0-9-]{1,64})_([A-Za-z0-9_-]{1,128})$/;

/** Returns the account that the key names. The first secret seen for an account becomes its only one. */
export function authenticate(store: Store, authorization = ''): string {
  const [, account, secret] = BEARER_KEY.exec(authorization) ?? [];
  if (!account || !secret) throw new Refusal(401, 'invalid_key');
  const secretHash = hash('sha256', secret);
  const known = store.secretHash(account);
  if (known === undefined) store.commit({ account: { id: account, secretHash } });
  else if (known !== secretHash) throw new Refusal(401, 'invalid_key');
  return account;
}
