export const SECOND_MS = 1_000;
export const MINUTE_MS = 60 * SECOND_MS;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** Attempt numbers on one payment, burned ones included. When the last has failed it is canceled. */
export const MAX_ATTEMPTS = 50;
/** Of each on one payment. Every change loads all of a payment's operations, so they are bounded. */
export const MAX_OPERATIONS = { capture: 20, void: 20, refund: 200 } as const;
/** Cases that operators open on one payment, which are loaded with it too. */
export const MAX_INQUIRIES = 20;
/** The first included. A charge's take a minute, as someone is waiting. The others' outlast half a day's trouble. */
export const MAX_SENDS = { charge: 8, capture: 22, void: 22, refund: 22 } as const;

export const DEFAULT_EXPIRY_MS = HOUR_MS;
/** How long a charge is resent before it is closed. */
export const CHARGE_WINDOW_MS = 5 * MINUTE_MS;
/** How long the customer has for 3-D Secure. */
export const ACTION_WINDOW_MS = 15 * MINUTE_MS;
/** How long an outcome may be unknown before it goes to a person. */
export const OVERDUE_MS = 30 * MINUTE_MS;
/** The same for a refund that the provider calls pending, which banks take days over. */
export const PENDING_REFUND_OVERDUE_MS = 5 * DAY_MS;
/** How long a failed operation is watched, in case it moves money after all. */
export const LATE_WATCH_MS = 7 * DAY_MS;
/** The page says that it is safe to leave after this long, so a later result is sent as well. */
export const MAY_HAVE_LEFT_MS = 30 * SECOND_MS;
/** How long after an attempt's outcome its customer may still ask to be emailed it. */
export const RESULT_EMAIL_WINDOW_MS = 15 * MINUTE_MS;
