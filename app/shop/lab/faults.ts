export const LAB_FAULTS = [
  'request_lost',
  'reply_lost',
  'provider_timeout',
  'provider_down',
  'webhook_lost',
  'webhook_doubled',
] as const;

export type LabFault = (typeof LAB_FAULTS)[number];

interface FaultPlan {
  /** Whose connection with Marra it strikes. */
  hop: 'browser' | 'provider';
  /** It goes on until the visitor ends it. The others strike once. */
  lasts: boolean;
  /** For the sandbox's fault control. The fault has struck once the first of them has. */
  rules: object[];
}

export const PLANS: Record<LabFault, FaultPlan> = {
  request_lost: { hop: 'browser', lasts: true, rules: [] },
  reply_lost: { hop: 'browser', lasts: true, rules: [] },
  provider_timeout: {
    hop: 'provider',
    lasts: true,
    // A 504 and not a call that hangs: five of those in a row would open the breaker for every other visitor.
    rules: [
      { type: 'error_after', status: 504, count: 'always' },
      { type: 'error_before', status: 504, call: 'any', count: 'always' },
      { type: 'webhook_late' },
    ],
  },
  provider_down: {
    hop: 'provider',
    lasts: true,
    rules: [{ type: 'error_before', status: 503, call: 'any', count: 'always' }],
  },
  webhook_lost: { hop: 'provider', lasts: false, rules: [{ type: 'webhook_never' }, { type: 'drop_after' }] },
  webhook_doubled: { hop: 'provider', lasts: false, rules: [{ type: 'webhook_twice' }] },
};

export function asFault(value: unknown): LabFault | undefined {
  return LAB_FAULTS.find((fault) => fault === value);
}
