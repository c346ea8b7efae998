export const HOPS = {
  client: 'Browser or merchant to Marra',
  provider: 'Marra to provider',
  webhook: "Provider's webhook to Marra",
} as const;

export type Hop = keyof typeof HOPS;

/** The chance for each message, and what happens to it. */
const MESSAGE_FAULTS = {
  request_dropped: [0.02, 'request dropped'],
  reply_dropped: [0.02, 'reply dropped'],
  duplicated: [0.02, 'request duplicated'],
  request_delayed: [0.03, 'request delayed, by up to 6 hours'],
  reply_delayed: [0.03, 'reply delayed, by up to a minute'],
  reply_garbled: [0.01, "reply replaced by a proxy's page"],
  // It follows from the delays, and is only counted.
  overtaken: [0, 'request overtaken by a later one'],
} as const;

/** The chance at each opportunity, which the comments name, and what happens. */
const OTHER_FAULTS = {
  // Each time that a process resumes after a query or a call.
  process_died: [0.001, 'A process is killed at an await'],
  process_froze: [0.002, 'A process freezes at an await, for up to 10 minutes'],
  clock_stepped: [0.001, "A process's clock steps, to up to 2 minutes from the true time"],
  // Each query.
  query_failed: [0.005, 'A query fails, and does nothing'],
  query_slow: [0.02, 'A query takes up to 10 s'],
  commit_reported_error: [0.01, 'A commit succeeds, and reports an error'],
  commit_landed_late: [0.005, 'A commit reports an error, and lands up to a minute later'],
  // Each new charge.
  risk_check_failed: [0.01, 'The risk check fails'],
  // Each request that reaches a provider.
  provider_slow: [0.03, 'The provider sits on a request, with its key in use'],
  provider_error: [0.02, 'The provider acts, and answers with an error'],
  provider_denied: [0.02, 'The provider acts, and for a while has no record of it'],
  follow_up_refused: [0.05, 'The bank refuses a capture, void or refund'],
  refund_pending: [0.15, 'A refund stays pending, for up to 2 days'],
  // Each payment.
  outage: [0.005, 'The provider is down, for up to 40 minutes'],
  keys_forgotten: [0.05, 'The provider forgets its keys'],
  wrong_amount: [0.002, 'The provider charges another amount'],
  late_money: [0.1, 'The provider takes or holds money after its final "no"'],
  dashboard_refund: [0.03, "A refund is made in the provider's dashboard"],
  dashboard_capture: [0.1, "A hold is captured in the provider's dashboard"],
  dashboard_void: [0.1, "A hold is released in the provider's dashboard"],
  refund_returned: [0.15, 'A refund comes back'],
  reversal: [0.02, 'The provider reverses a charge'],
  dispute: [0.02, 'A charge is disputed'],
  webhook_unsigned: [0.02, 'A webhook comes with the wrong secret'],
  // It follows from the cases, and is only counted.
  decided_by_hand: [0, 'An operator decides an unknown outcome, by a guess'],
  // Each request of a merchant's.
  sent_twice: [0.1, 'A merchant sends one request twice at once'],
  key_reused: [0.03, 'A merchant reuses a key for another amount'],
  order_repeated: [0.05, 'A merchant repeats an order under a new key'],
  // Each visit, or press of Pay.
  second_tab: [0.15, 'The customer pays in a second tab too'],
  second_device: [0.1, 'The customer pays on a second device too'],
  browser_clock_wrong: [0.2, "A browser's clock is wrong, by up to a day"],
  double_click: [0.1, 'Pay is pressed twice'],
  tab_reloaded: [0.15, 'The page is reloaded during a payment'],
  storage_cleared: [0.4, "The browser's storage is lost in that reload"],
  browser_offline: [0.05, 'The browser goes offline as Pay is pressed, for up to 5 minutes'],
} as const;

export type Fault = `${Hop}.${keyof typeof MESSAGE_FAULTS}` | keyof typeof OTHER_FAULTS;

export const FAULTS = Object.fromEntries([
  ...Object.entries(HOPS).flatMap(([hop, way]) =>
    Object.entries(MESSAGE_FAULTS).map(([name, [chance, what]]) => [
      `${hop}.${name}`,
      { chance, what: `${way}: ${what}` },
    ]),
  ),
  ...Object.entries(OTHER_FAULTS).map(([name, [chance, what]]) => [name, { chance, what }]),
]) as Record<Fault, { chance: number; what: string }>;
