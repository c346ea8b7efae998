import type { AccessTable } from './table';

export const access: AccessTable = {
  'page /console/settings/erasure': 'customers.erase',
  'action app/console/(desk)/settings/erasure/actions.ts submitErasure': 'customers.erase',
  'POST /api/v1/erasures': 'api key',
};
