import { createInterface } from 'node:readline';

const INTERRUPTED = 130;

/** Secrets come on standard input, which keeps them out of the list of processes. A terminal does not echo them. */
export async function readSecret(what: string): Promise<string> {
  const terminal = process.stdin.isTTY;
  if (terminal) console.error(`Paste ${what}, then press Enter and Ctrl-D. It is not shown.`);
  const reader = createInterface({ input: process.stdin, terminal }).on('SIGINT', () => process.exit(INTERRUPTED));
  const lines: string[] = [];
  for await (const line of reader) lines.push(line);
  return lines.join('\n');
}
