import type { AccessTable } from './table';

export const access: AccessTable = {
  'page /console/payments/[id]': 'payments.read',
  'GET /console/payments/[id]/version': 'payments.read',
  'GET /console/payments/[id]/proof': 'payments.read',
  'POST /console/payments/[id]/move': 'payments.move',
  'action app/console/(desk)/payments/[id]/actions.ts submitAssist': 'payments.assist',
  'action app/console/(desk)/payments/[id]/actions.ts submitNote': 'payments.assist',

  'page /console/cases': 'queues.work',
  'page /console/cases/[id]': 'queues.work',
  'action app/console/(desk)/cases/[id]/actions.ts submitAsk': 'queues.work',
  'action app/console/(desk)/cases/[id]/actions.ts submitReassign': 'queues.work',
  'action app/console/(desk)/cases/[id]/actions.ts submitResolve': 'queues.work',
  'action app/console/(desk)/cases/[id]/actions.ts submitCaseNote': 'queues.work',
  'action app/console/(desk)/cases/[id]/decide-action.ts submitDecision': 'outcomes.decide',
  'action app/console/(desk)/cases/[id]/adjust-action.ts submitAdjustment': 'books',

  'page /console/dead-letters': 'queues.work',
  'page /console/dead-letters/[id]': 'queues.work',
  'action app/console/(desk)/dead-letters/actions.ts submitLetters': 'queues.work',
  'action app/console/(desk)/dead-letters/actions.ts submitLetterNote': 'queues.work',
};
