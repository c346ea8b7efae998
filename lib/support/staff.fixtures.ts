import { afterAll, vi } from 'vitest';
import { createTestDatabase } from '@/e2e/support/database';
import { randomHex } from '@/lib/platform/ids';
import { ownServer } from '@/lib/platform/own-server';
import { database } from '@/lib/store/database';
import { createOperator, type Role } from './operators';
import { type Session, signIn } from './sessions';

export const PASSWORD = 'correct horse battery';

/** Points this process at a database of the test file's own. */
export async function startOwnDatabase() {
  const server = await createTestDatabase();
  ownServer().isInFront = true;
  vi.stubEnv('DATABASE_URL', server.url);
  vi.stubEnv('MARRA_SECRET', randomHex() + randomHex());
  afterAll(async () => {
    await database().pool.end();
    await server.drop();
  });
}

export async function hire(role: Role = 'support') {
  const profile = { email: `${randomHex()}@example.com`, name: role, role };
  return { ...profile, id: await createOperator({ ...profile, password: PASSWORD }) };
}

export const sessionsOf = ({ id }: { id: string }) =>
  database().prisma.operatorSession.findMany({ where: { userId: id } });

export async function openSession(operator: Session['operator'], password = PASSWORD): Promise<Session> {
  const before = (await sessionsOf(operator)).map(({ id }) => id);
  const result = await signIn(new Headers(), { email: operator.email, password });
  const opened = (await sessionsOf(operator)).find(({ id }) => !before.includes(id));
  if (result.kind !== 'signed_in' || !opened) throw new Error(`Signing in gave ${result.kind}`);
  return { id: opened.id, operator, address: null, owes: result.owes };
}

/** Oldest first. */
export async function actionsBy({ id }: { id: string }) {
  const entries = await database().prisma.staffAction.findMany({ where: { operatorId: id }, orderBy: { id: 'asc' } });
  return entries.map(({ action }) => action);
}
