export interface Patch {
  file: string;
  /** Must occur in the file exactly once. */
  find: string;
  replace: string;
}

export interface Guard {
  name: string;
  /** What Marra does once the guard is gone. */
  without: string;
  patches: Patch[];
  /** Where a test that catches it should be. */
  tests: string;
}

const RULES = 'lib/domain/rules';

export const GUARDS: Guard[] = [
  {
    name: 'key reservation',
    without: 'A commit does not store its idempotency key',
    patches: [
      { file: 'lib/domain/draft.ts', find: 'if (cause.key) changes.key =', replace: 'if (false) changes.key =' },
    ],
    tests: 'lib/payments/once.test.ts',
  },
  {
    name: 'fingerprint',
    without: 'A key is replayed for any request that bears it',
    patches: [{ file: 'lib/payments/once.ts', find: 'used.fingerprint !== cause.key.fingerprint', replace: 'false' }],
    tests: 'lib/payments/once.test.ts',
  },
  {
    name: 'attempt number',
    without: 'An open payment takes an attempt under any number',
    patches: [{ file: `${RULES}/attempts.ts`, find: 'attempt.number !== nextAttempt(payment)', replace: 'false' }],
    tests: RULES,
  },
  {
    name: 'version check',
    without: 'A commit overwrites whatever came before it',
    patches: [
      { file: 'lib/store/commit.ts', find: 'payments.version = excluded.version - 1', replace: 'true' },
      { file: 'e2e/simulation/marra/tables.ts', find: 'before.version !== payment.version - 1', replace: 'false' },
    ],
    tests: 'lib/store/commit.test.ts',
  },
  {
    name: 'close before fail',
    without: 'A charge whose time is up fails, and the provider is not asked to close it',
    patches: [
      {
        file: `${RULES}/checks.ts`,
        find: "import { beginSend, close } from './steps';",
        replace: "import { beginSend } from './steps';\nconst close = fail;",
      },
    ],
    tests: RULES,
  },
  {
    name: 'closing before close',
    without: 'The provider is asked to close a charge, and nothing is committed first',
    patches: [{ file: `${RULES}/steps.ts`, find: 'if (!charge.closing) {', replace: 'if (false) {' }],
    tests: RULES,
  },
  {
    name: 'absent proves nothing',
    without: 'An operation fails once the provider has no record of it',
    patches: [
      {
        file: `${RULES}/answers.ts`,
        find: "case 'absent':",
        replace: "case 'absent': return fail(draft, operation, 'not_completed');",
      },
    ],
    tests: RULES,
  },
  {
    name: 'amount check',
    without: 'A success is believed whatever its amount',
    patches: [{ file: 'lib/domain/mismatch.ts', find: 'amount: operation.amount', replace: 'amount: evidence.amount' }],
    tests: RULES,
  },
  {
    name: 'signature check',
    without: 'A webhook is taken whatever secret signed it',
    patches: [
      { file: 'lib/providers/signature.ts', find: 'return secrets.some(', replace: 'return true || secrets.some(' },
    ],
    tests: 'lib/http/provider-webhook.test.ts',
  },
  {
    name: 'refund reservation',
    without: 'Only refunds that have succeeded count against the amount',
    patches: [
      { file: 'lib/domain/payment.ts', find: "refund.status !== 'failed'", replace: "refund.status === 'succeeded'" },
    ],
    tests: RULES,
  },
  {
    name: 'withdrawal',
    without: 'Withdrawing an attempt does not burn its number',
    patches: [{ file: `${RULES}/attempts.ts`, find: 'number === next && !acceptsNoMore', replace: 'false' }],
    tests: RULES,
  },
];

export function patched(text: string, { file, find, replace }: Patch): string {
  const parts = text.split(find);
  if (parts.length !== 2) throw new Error(`${file} has "${find}" ${parts.length - 1} times, and must have it once`);
  return parts.join(replace);
}
