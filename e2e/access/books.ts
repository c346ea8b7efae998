import type { AccessTable } from './table';

export const access: AccessTable = {
  'page /console/statements': 'books',
  'GET /console/statements/journal': 'books',
  'page /console/settlements': 'books',
  'POST /console/settlements/upload': 'books',
};
