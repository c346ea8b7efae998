import { type FieldError, PROBLEMS, type Problem, type ProblemCode } from '@/lib/contract/problems';

/** A reply, before it is given the headers that all replies share. */
export interface Reply {
  status: number;
  body: unknown;
  headers?: Record<string, string>;
}

export type ProblemExtras = Pick<Problem, 'detail' | 'errors' | 'failure' | 'payment' | 'refund'>;

/** Thrown by the checks on a request, to end it before anything is stored. */
export class WrongRequest extends Error {
  constructor(
    readonly code: ProblemCode,
    readonly extras: ProblemExtras = {},
  ) {
    super(code);
  }
}

const RETRY_AFTER_SECONDS = '1';

export function problem(code: ProblemCode, requestId: string, extras: ProblemExtras = {}): Reply {
  const { status, retry, title } = PROBLEMS[code];
  const body: Problem = {
    type: `urn:marra:problem:${code}`,
    title,
    status,
    code,
    retry,
    request_id: requestId,
    ...extras,
  };
  const headers: Record<string, string> = { 'content-type': 'application/problem+json' };
  if (retry === 'same_key') headers['retry-after'] = RETRY_AFTER_SECONDS;
  if (code === 'unauthorized') headers['www-authenticate'] = 'Bearer';
  return { status, body, headers };
}

export function namingFields(errors: FieldError[]): ProblemExtras {
  return { detail: errors.map(({ field, message }) => `${field}: ${message}`).join('; '), errors };
}
