import type { Backoff } from '@/lib/domain/backoff';

/** How long an intent may still start a charge. After that the customer may well have walked away. */
export const INTENT_LIFETIME_MS = 120_000;

/** The server waits up to 5 s for the provider; the rest is for a slow network. */
export const REQUEST_DEADLINE_MS = 8_000;

/** The server holds a poll for up to 20 s. */
export const LONG_POLL_DEADLINE_MS = 25_000;

/** More than fit into an intent's lifetime, so this ends the sends only if the device's clock stands still. */
export const MAX_SENDS = 40;

/** In a row. More follow only when the connection returns or the customer asks. */
export const MAX_WITHDRAWALS = 20;

export const MAX_RETRY_AFTER_MS = 30_000;

export const POLL_GAP_AFTER_NEWS_MS = 50;

/** A server that is shutting down answers polls at once. This keeps that from becoming a tight loop. */
export const POLL_GAP_AFTER_NO_NEWS_MS = 500;

export const RESEND_BACKOFF: Backoff = { firstMs: 600, maxMs: 8_000 };
export const POLL_BACKOFF: Backoff = { firstMs: 300, maxMs: 5_000 };
