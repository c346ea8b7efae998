import { newId } from '@/lib/platform/ids';
import type { Database } from '@/lib/store/database';
import type { Note as Row } from '@/lib/store/generated/client';
import type { Within } from './operators';
import type { Operator } from './sessions';
import { logStaffAction } from './staff-log';
import { type ReasonProblem, readReason } from './written';

/** On one payment, case or dead letter, whose page shows them all. */
const MAX_NOTES = 200;

/** A plain note, or what it gives the reason or the evidence for. */
export type NoteKind = 'note' | 'inquiry' | 'refund' | 'capture' | 'cancel' | 'give_back' | 'evidence' | 'dismissal';

export type Note = Row & { kind: NoteKind };

export type NoteSubject = Partial<Pick<Row, 'paymentId' | 'caseId' | 'deadLetterId'>>;

export type NewNote = NoteSubject & Pick<Note, 'kind' | 'author' | 'body'> & { id?: string };

export async function saveNotes({ prisma }: Within, notes: NewNote[]): Promise<void> {
  const data = notes.map((note) => ({ id: newId('note'), createdAt: new Date(), ...note }));
  await prisma.note.createMany({ data });
}

export async function addNote(
  database: Database,
  { merchantId, ...about }: NoteSubject & { merchantId: string | null },
  by: Operator,
  typed: string,
): Promise<'noted' | 'too_many_notes' | ReasonProblem> {
  const text = readReason(typed);
  if (typeof text === 'string') return text;
  if ((await database.prisma.note.count({ where: about })) >= MAX_NOTES) return 'too_many_notes';
  const { paymentId, caseId, deadLetterId } = about;
  const action = caseId ? 'case.noted' : deadLetterId ? 'letters.noted' : 'payment.noted';
  await database.prisma.$transaction(async (prisma) => {
    await saveNotes({ prisma }, [{ ...about, kind: 'note', author: by.email, body: text.resolution }]);
    await logStaffAction({ prisma }, by, action, { paymentId, merchantId, subject: caseId ?? deadLetterId });
  });
  return 'noted';
}

/** Of the notes that `notingAhead` saved, those whose request has reached the payment's timeline. */
async function ofActionsTaken({ prisma }: Database, ids: string[]): Promise<string[]> {
  if (ids.length === 0) return [];
  const rows = await prisma.$queryRaw<{ id: string }[]>`
    SELECT id FROM notes n WHERE id = ANY (${ids})
    AND EXISTS (SELECT FROM events e WHERE e.payment_id = n.payment_id AND e.request_id = n.id)`;
  return rows.map(({ id }) => id);
}

/** Oldest first. A payment's include those of its cases and dead letters. */
export async function listNotes(database: Database, about: NoteSubject): Promise<Note[]> {
  const saved = await database.prisma.note.findMany({ where: about, orderBy: [{ createdAt: 'asc' }, { id: 'asc' }] });
  const ahead = saved.map(({ id }) => id).filter((id) => id.startsWith('req_'));
  const taken = await ofActionsTaken(database, ahead);
  return saved.filter(({ id }) => !ahead.includes(id) || taken.includes(id)) as Note[];
}
