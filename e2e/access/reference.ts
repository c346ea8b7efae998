import type { AccessTable } from './table';

export const access: AccessTable = {
  'GET /api/openapi.json': 'public',
  'page /reference': 'public',
};
