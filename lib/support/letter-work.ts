import type { Database } from '@/lib/store/database';
import { type DeadLetter, isLetterId, replayDeadLetters } from '@/lib/store/dead-letters';
import { LETTERS_PER_PAGE, OPEN_LETTER } from './dead-letters';
import { handOver } from './handovers';
import { saveNotes } from './notes';
import { isOperator, type Within } from './operators';
import type { Operator } from './sessions';
import { logStaffAction } from './staff-log';
import { type ReasonProblem, readReason } from './written';

// Each of these returns how many dead letters it changed.

/** The open ones among them. No page offers more than its own. */
export function openLetters({ prisma }: Database, ids: string[]): Promise<DeadLetter[]> {
  return prisma.deadLetter.findMany({
    where: { id: { in: ids.slice(0, LETTERS_PER_PAGE).filter(isLetterId) }, ...OPEN_LETTER },
  });
}

function idsOf(letters: DeadLetter[]): string[] {
  return letters.map(({ id }) => id);
}

async function logLetters(
  within: Within,
  by: Operator,
  done: 'replayed' | 'dismissed' | 'reassigned',
  letters: DeadLetter[],
  to?: string,
): Promise<void> {
  const [first, second] = letters;
  if (!first) return;
  const detail = { count: letters.length, to };
  const facts = second
    ? { detail: { ...detail, ids: idsOf(letters) } }
    : { subject: first.id, paymentId: first.paymentId, merchantId: first.merchantId, detail };
  await logStaffAction(within, by, `letters.${done}`, facts);
}

// A replay may take many statements, so its entry goes first.

export async function replayQueue(database: Database, by: Operator, queue: string): Promise<number> {
  const count = await database.prisma.deadLetter.count({ where: { queue, ...OPEN_LETTER } });
  if (count === 0) return 0;
  await logStaffAction(database, by, 'letters.replayed', { subject: queue, detail: { count } });
  return replayDeadLetters(database, { queue }, new Date());
}

export async function replayLetters(database: Database, by: Operator, letters: DeadLetter[]): Promise<number> {
  await logLetters(database, by, 'replayed', letters);
  return replayDeadLetters(database, { ids: idsOf(letters) }, new Date());
}

export async function dismissLetters(
  database: Database,
  by: Operator,
  letters: DeadLetter[],
  typed: string,
): Promise<number | ReasonProblem> {
  const reason = readReason(typed);
  if (typeof reason === 'string') return reason;
  const note = { kind: 'dismissal', author: by.email, body: reason.resolution } as const;
  return database.prisma.$transaction(async (prisma) => {
    const where = { id: { in: idsOf(letters) }, ...OPEN_LETTER };
    const dismissed = await prisma.deadLetter.updateManyAndReturn({ where, data: { dismissedAt: new Date() } });
    const notes = dismissed.map(({ id, paymentId }) => ({ ...note, deadLetterId: id, paymentId }));
    await saveNotes({ prisma }, notes);
    await logLetters({ prisma }, by, 'dismissed', dismissed);
    return dismissed.length;
  });
}

export async function reassignLetters(
  database: Database,
  by: Operator,
  letters: DeadLetter[],
  to: string,
): Promise<number | 'no_operator'> {
  if (!(await isOperator(database, to))) return 'no_operator';
  return database.prisma.$transaction(async (prisma) => {
    const open = await handOver({ prisma }, 'dead_letter', idsOf(letters), { to, by: by.email });
    const moved = letters.filter((letter) => open.some(({ id, isMoved }) => isMoved && id === letter.id));
    await logLetters({ prisma }, by, 'reassigned', moved, to);
    return open.length;
  });
}
