'use client';

// These have no state. As client components they travel as rows of text, which cost far less to send than elements.
import type { ReactNode } from 'react';
import styles from './chart.module.css';

interface Props {
  columns: string[];
  /** Oldest first: the day, and then a cell for each column. */
  rows: string[][];
}

/** Lies over each day's bar, and names its figures to the pointer. */
export function DayTips({ columns, rows, height }: Props & { height: number }): ReactNode {
  return rows.map(([day, ...cells], at) => (
    <rect key={day} className={styles.day} x={at} width={1} height={height}>
      <title>{[day, ...columns.map((column, cell) => `${column}: ${cells[cell]}`)].join('\n')}</title>
    </rect>
  ));
}

export function DayRows({ columns, rows }: Props): ReactNode {
  return rows.toReversed().map(([day, ...cells]) => (
    <tr key={day}>
      <th scope="row">{day}</th>
      {columns.map((column, at) => (
        <td key={column}>{cells[at]}</td>
      ))}
    </tr>
  ));
}
