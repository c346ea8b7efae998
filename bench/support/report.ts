export function percentile(values: number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.max(0, Math.ceil(sorted.length * share) - 1)] ?? Number.NaN;
}

export function reportTimes(name: string, timesMs: number[]): void {
  const [median, p95, worst] = [0.5, 0.95, 1].map((share) => Math.round(percentile(timesMs, share)));
  console.log(`${name}: median ${median} ms, p95 ${p95} ms, worst ${worst} ms, of ${timesMs.length}`);
}

export function reportTable(head: string[], rows: (string | number)[][]): void {
  const lines = [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  console.log(`\n${lines.join('\n')}\n`);
}
