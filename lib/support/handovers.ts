import type { AlertSource } from '@/lib/store/alerts';
import type { Database } from '@/lib/store/database';
import type { Handover } from '@/lib/store/generated/client';
import type { Within } from './operators';

export type { Handover };

const MAX_LISTED = 50;

const WORK = {
  case: { table: 'cases', id: 'text', kind: 'kind', openedAt: 'opened_at', isOpen: 'resolved_at IS NULL' },
  dead_letter: {
    table: 'dead_letters',
    id: 'uuid',
    kind: 'queue',
    openedAt: 'created_at',
    isOpen: 'replayed_at IS NULL AND dismissed_at IS NULL',
  },
} as const;

function statementFor(source: AlertSource): string {
  const { table, id, kind, openedAt, isOpen } = WORK[source];
  return `
    WITH open AS (
      SELECT id, owner, ${kind} AS kind, payment_id, ${openedAt} AS opened_at FROM ${table}
      WHERE id = ANY ($1::${id}[]) AND ${isOpen} ORDER BY id FOR NO KEY UPDATE),
    moved AS (SELECT * FROM open WHERE owner <> $2),
    owned AS (UPDATE ${table} SET owner = $2 WHERE id IN (SELECT id FROM moved)),
    recorded AS (
      INSERT INTO handovers (work_id, from_owner, to_owner, handed_by, created_at)
      SELECT id::text, owner, $2, $3, $4 FROM moved),
    told AS (
      INSERT INTO alert_items (channel, source, source_id, kind, payment_id, opened_at, staged_at)
      SELECT $2, '${source}', id::text, kind, payment_id, opened_at, $4 FROM moved WHERE $2 <> $3
      ON CONFLICT DO NOTHING RETURNING channel),
    due AS (INSERT INTO alert_channels (id, due_at) SELECT DISTINCT channel, $4::timestamptz FROM told ON CONFLICT DO NOTHING)
    SELECT id::text, owner <> $2 AS "isMoved" FROM open`;
}

/**
 * Gives open work a new owner, keeps who had it, and puts it in the new owner's next alert, unless they took it
 * themselves. Returns those that were open, and whether each changed hands.
 */
export function handOver(
  { prisma }: Within,
  source: AlertSource,
  ids: string[],
  { to, by }: Pick<Handover, 'to' | 'by'>,
): Promise<{ id: string; isMoved: boolean }[]> {
  return prisma.$queryRawUnsafe(statementFor(source), ids, to, by, new Date().toISOString());
}

/** The latest, newest first. */
export function listHandovers({ prisma }: Database, workId: string): Promise<Handover[]> {
  return prisma.handover.findMany({ where: { workId }, orderBy: { id: 'desc' }, take: MAX_LISTED });
}
