import { LINES, type LineName } from './lines';
import type { Section } from './statement';

export interface Row {
  name: LineName | 'opening' | 'closing' | 'late' | 'inSuspense' | 'unknown' | 'holds';
  count?: number;
  amount: bigint;
}

/** A section as a person reads it, on a page or in a terminal. A note with nothing to say is left out. */
export function rowsOf(section: Section): { balance: Row[]; notes: Row[] } {
  const { opening, lines, closing, late, inSuspense, unknown, holds } = section;
  const notes: Row[] = [
    { name: 'late', ...late },
    { name: 'inSuspense', amount: inSuspense },
    { name: 'unknown', ...unknown },
    { name: 'holds', ...holds },
  ];
  return {
    balance: [
      { name: 'opening', amount: opening },
      ...LINES.map((name) => ({ name, ...lines[name] })),
      { name: 'closing', amount: closing },
    ],
    notes: notes.filter(({ count, amount }) => count || amount),
  };
}
