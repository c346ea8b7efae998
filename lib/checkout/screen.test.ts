import { expect, it } from 'vitest';
import type { OperationStatus } from '@/lib/domain/status';
import { checkoutWith, SERVER_START } from './checkout.fixtures';
import { screenFor } from './screen';

const UP = { current: true, reachable: true };
const intent = (attempt: number, inDoubt = false) => ({ attempt, inDoubt, startedAt: 5, request: null });

it.each<[OperationStatus[], ReturnType<typeof intent> | null, object]>([
  [[], null, { kind: 'form', ready: true }],
  [['failed'], intent(1), { kind: 'form', ready: true }],
  [[], intent(1), { kind: 'waiting', status: 'processing', since: 5 }],
  [[], intent(1, true), { kind: 'waiting', status: 'verifying' }],
  [['failed'], intent(2, true), { kind: 'waiting', status: 'verifying' }],
  [['processing'], null, { kind: 'waiting', status: 'processing', since: SERVER_START }],
  [['processing'], intent(1, true), { kind: 'waiting', status: 'verifying' }],
  [['failed', 'verifying'], intent(1), { kind: 'waiting', status: 'verifying' }],
  [['failed', 'requires_action'], intent(2, true), { kind: 'bank', attempt: { number: 2 } }],
  [['authorized'], intent(1), { kind: 'result' }],
  [['succeeded'], intent(2, true), { kind: 'result' }],
])('with attempts %j and intent %j shows %j', (attempts, made, screen) => {
  expect(screenFor(checkoutWith(attempts), made, UP)).toMatchObject(screen);
});

it.each(['canceled', 'expired', 'failed'] as const)('lets a final %s end an intent that never arrived', (status) => {
  expect(screenFor(checkoutWith([], { status }), intent(1, true), UP)).toEqual({ kind: 'result' });
});

it('waits while a hold is being captured', () => {
  const capturing = checkoutWith(['authorized'], { status: 'processing' });
  expect(screenFor(capturing, null, UP)).toMatchObject({ kind: 'waiting', status: 'processing' });
});

it('calls an outcome that it cannot ask about verifying', () => {
  const screen = screenFor(checkoutWith(['processing']), null, { ...UP, reachable: false });
  expect(screen).toMatchObject({ status: 'verifying' });
});

it('keeps the form from use until saved intents have been read', () => {
  expect(screenFor(checkoutWith(['failed']), null, { ...UP, current: false })).toEqual({ kind: 'form', ready: false });
});
