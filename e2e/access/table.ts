import type { Permission } from '@/lib/support/permissions';
import type { Step } from '@/lib/support/sessions';

/**
 * Each file in this folder exports `access`, the table of one area. Its keys are written in three ways:
 *
 *   'page /console/cases/[id]': 'queues.work',
 *   'GET /console/statements/journal': 'books',
 *   'action app/console/(desk)/cases/[id]/actions.ts submitAsk': 'queues.work',
 *
 * The test fails if the build has a page, route or action with no row, or a row names none. It needs no fixtures:
 * it asks with made-up ids and empty forms, so the guard must come before the input is read, and whoever passes
 * the guard must get an answer below 500. An action with several intents names the least that any of them needs.
 */
export type AccessTable = Record<string, Guard>;

export type Guard =
  /** Under /console: an operator with this permission. */
  | Permission
  /** Any operator, whatever the role. */
  | 'operator'
  /** A step of signing in, open to the session that owes it. Enrolment is also open to any operator. */
  | `step ${Step}`
  | 'public'
  /** A merchant's API key. */
  | 'api key'
  /** A secret in the address or in a header, such as a payment's token. */
  | 'token'
  /** A signature over the body. */
  | 'signature';
