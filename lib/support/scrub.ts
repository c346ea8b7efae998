import { holdsCardNumber } from './card-numbers';

const REMOVED = '[removed]';
/** Far deeper than any provider's events, and far short of the stack. */
const MAX_DEPTH = 32;
/** Where providers put secrets, the card and its holder. A field goes with all that is inside it. */
const SENSITIVE_NAME =
  /secret|token|password|key$|card|source|payment_method|number|cv[cv]|billing|shipping|email|phone|descript|name$|address|customer|^ip$|url$/i;

/** A provider's event as JSON that is safe to keep. Fields go by their name, and any other by what it holds. */
export function scrub(payload: unknown, secrets: readonly string[]): string {
  const isSensitive = (text: string): boolean => holdsCardNumber(text) || secrets.some((one) => text.includes(one));
  const depths = new Map<object, number>();
  return JSON.stringify(payload, function (name, value) {
    if (SENSITIVE_NAME.test(name)) return REMOVED;
    if (typeof value !== 'object') return isSensitive(String(value)) ? REMOVED : value;
    const depth = (depths.get(this) ?? 0) + 1;
    depths.set(value, depth);
    return value && (depth > MAX_DEPTH || Object.keys(value).some(isSensitive)) ? REMOVED : value;
  });
}
