import { randomUUID } from 'node:crypto';
import type { Stack } from '@/e2e/support/stack';
import { openDatabase } from '@/lib/store/database';
import { createOperator, type Role } from '@/lib/support/operators';

/** A new operator, so that no test depends on what another did to theirs. */
export async function operatorOn(stack: Pick<Stack, 'databaseUrl'>, role: Role) {
  const database = openDatabase(stack.databaseUrl);
  const email = `${randomUUID()}@shop.example`;
  const operator = { name: role, role, email, password: randomUUID() };
  const id = await createOperator(operator, database).finally(() => database.pool.end());
  return { ...operator, id };
}
