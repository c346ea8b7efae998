import type { AccessTable } from './table';

export const access: AccessTable = {
  'page /console': 'payments.read',
  'action app/console/(desk)/search-action.ts submitSearch': 'payments.read',
  'GET /console/export': 'payments.export',
  'page /console/overview': 'payments.read',
};
