import { headers } from 'next/headers';
import { forbidden, redirect } from 'next/navigation';
import { cache } from 'react';
import { can, type Permission } from '@/lib/support/permissions';
import { type Operator, readSession, type Session, type Step } from '@/lib/support/sessions';

const HOME = '/console';
export const SIGN_IN = '/console/sign-in';
const CONSOLE_PATH = /^\/console(\/[\w-]+)*$/;

/** Where to go after signing in: the page that was asked for if it is one of ours, or else the search box. */
export function destination(path: unknown): string {
  return typeof path === 'string' && CONSOLE_PATH.test(path) && !path.startsWith(SIGN_IN) ? path : HOME;
}

/** The way to `path` from where signing in has reached. */
export function onward(session: Pick<Session, 'owes'> | null, path: unknown): string {
  const next = destination(path);
  if (session && !session.owes) return next;
  const step = session ? `${SIGN_IN}/${session.owes}` : SIGN_IN;
  return next === HOME ? step : `${step}?${new URLSearchParams({ next })}`;
}

export const currentSession = cache(async () => readSession(await headers()));

/** Null until every step of signing in is done. */
export async function currentOperator(): Promise<Operator | null> {
  const session = await currentSession();
  return session && !session.owes ? session.operator : null;
}

/** A session that owes one of `steps`, where null stands for one that owes nothing. Any other is sent on its way. */
export async function requireSession(path: unknown, steps: (Step | null)[] = [null]): Promise<Session> {
  const session = await currentSession();
  return session && steps.includes(session.owes) ? session : redirect(onward(session, path));
}

/**
 * Every page, download and server action begins with this. A layout cannot do it for them: Next may render a page
 * without it. `path` is where to come back to after signing in. A role that lacks the permission gets a 403.
 */
export async function requirePermission(permission: Permission, path = HOME): Promise<Operator> {
  const { operator } = await requireSession(path);
  return can(operator, permission) ? operator : forbidden();
}

/**
 * The same for a route that a script calls or that changes anything: it gives the operator, or the refusal to return.
 * Next checks the origin of a server action, but not that of a route.
 */
export async function permitFetch(permission: Permission, request: Request): Promise<Operator | Response> {
  if (request.method !== 'GET' && !isSameOrigin(request.headers)) return new Response(null, { status: 403 });
  const operator = await currentOperator();
  if (!operator) return new Response(null, { status: 401 });
  return can(operator, permission) ? operator : new Response(null, { status: 403 });
}

function isSameOrigin(sent: Headers): boolean {
  return URL.parse(sent.get('origin') ?? '')?.host === (sent.get('x-forwarded-host') ?? sent.get('host'));
}
