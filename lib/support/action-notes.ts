import type { Changes } from '@/lib/domain/decision';
import type { Engine } from '@/lib/payments/engine';
import type { Commit } from '@/lib/store/commit';
import { type NewNote, saveNotes } from './notes';

/** What the operator wrote with an action, given the changes that carry it out. */
export type ActionNote = (changes: Changes) => NewNote;

/**
 * An engine for one request of an operator's, which saves their words ahead of the action's commit, since the two
 * can share no transaction. The note takes the request's id, by which `listNotes` leaves it out until the commit is
 * there too. So wherever the process dies, the action has its note, and no note speaks of what was not done.
 */
export function notingAhead(engine: Engine, requestId: string, noteOf: ActionNote | undefined): Engine {
  if (!noteOf) return engine;
  const { database, store } = engine;
  let isDone = false;
  const commit: Commit = async (changes) => {
    // The provider's answer, the record of a replay and a refusal are commits too.
    if (isDone || !changes.payment || changes.key?.refusal) return store.commit(changes);
    await saveNotes(database, [{ ...noteOf(changes), id: requestId }]);
    // If this throws the commit may have been written, so the note stays.
    const result = await store.commit(changes);
    isDone = result === 'committed';
    if (!isDone) await database.prisma.note.delete({ where: { id: requestId } });
    return result;
  };
  return { ...engine, store: { ...store, commit } };
}
