import type { ReactNode } from 'react';
import { Columns } from '../columns';
import styles from './chart.module.css';
import { DayRows, DayTips } from './chart-days';
import type { View } from './view';

/** The drawing is this many units high, and one unit wide for each day. It is stretched to its box. */
const HEIGHT = 100;
const BAR_WIDTH = 0.72;
/** So that a day with very little does not look like a day with nothing. */
const LEAST_HEIGHT = 0.6;

export interface Series {
  label: string;
  tone: 'accent' | 'danger' | 'neutral' | 'pending';
}

export interface Bar {
  day: string;
  /** One for each series, stacked from the bottom. */
  values: number[];
  /** The day's row of the table, one for each of `columns`. */
  cells: string[];
}

interface Props extends Pick<View, 't' | 'format'> {
  title: string;
  /** What the picture shows, for someone who cannot see it. */
  summary: string;
  series: Series[];
  columns: string[];
  bars: Bar[];
}

/** The least round number that is not below `value`, and whose half is round too. */
function axisTop(value: number): number {
  const magnitude = 10 ** Math.floor(Math.log10(Math.max(value, 2)));
  const tops = [1, 1.2, 1.6, 2, 3, 4, 6, 8, 10].map((step) => step * magnitude);
  return tops.find((top) => top >= value && top % 2 === 0) ?? value;
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** All the bars of one series as one shape. */
function outline(bars: Bar[], index: number, top: number): string {
  const boxes = bars.map(({ values }, at) => {
    if (!values[index]) return '';
    const base = HEIGHT - (sum(values.slice(0, index)) / top) * HEIGHT;
    const height = Math.max(LEAST_HEIGHT, (values[index] / top) * HEIGHT);
    return `M${(at + (1 - BAR_WIDTH) / 2).toFixed(2)} ${base.toFixed(2)}v-${height.toFixed(2)}h${BAR_WIDTH}V${base.toFixed(2)}z`;
  });
  return boxes.join('');
}

function Table({ title, columns, rows, t }: Props & { rows: string[][] }): ReactNode {
  return (
    <details className={styles.table}>
      <summary>{t('overview.asTable')}</summary>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: It scrolls, and a keyboard has to be able to scroll it. */}
      <div tabIndex={0}>
        <table aria-label={title}>
          <Columns labels={[t('overview.day'), ...columns]} />
          <tbody>
            <DayRows columns={columns} rows={rows} />
          </tbody>
        </table>
      </div>
    </details>
  );
}

/** Stacked bars by day. The labels are outside the drawing, so that it can be stretched, and mirrored for Arabic. */
export function Chart(props: Props): ReactNode {
  const { summary, series, columns, bars, format } = props;
  const top = axisTop(Math.max(...bars.map(({ values }) => sum(values))));
  const rows = bars.map(({ day, cells }) => [format.day(day), ...cells]);
  const marked = [bars[0], bars[bars.length >> 1], bars.at(-1)].flatMap((bar) => bar?.day ?? []);
  return (
    <div className={styles.chart}>
      <div className={styles.plot}>
        <div className={styles.scale} aria-hidden="true">
          {[top, top / 2, 0].map((value) => (
            <span key={value}>{format.short(value)}</span>
          ))}
        </div>
        <svg viewBox={`0 0 ${bars.length} ${HEIGHT}`} preserveAspectRatio="none" role="img" aria-label={summary}>
          <path className={styles.grid} d={[0, HEIGHT / 2, HEIGHT].map((y) => `M0 ${y}H${bars.length}`).join('')} />
          {series.map(({ label, tone }, index) => (
            <path key={label} className={styles[tone]} d={outline(bars, index, top)} />
          ))}
          <DayTips columns={columns} rows={rows} height={HEIGHT} />
        </svg>
        <div className={styles.days} aria-hidden="true">
          {marked.map((day) => (
            <span key={day}>{format.day(day)}</span>
          ))}
        </div>
      </div>
      <ul className={styles.legend}>
        {series.map(({ label, tone }) => (
          <li key={label} className={styles[tone]}>
            {label}
          </li>
        ))}
      </ul>
      <Table {...props} rows={rows} />
    </div>
  );
}
