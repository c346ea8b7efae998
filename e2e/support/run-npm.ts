import { execFileSync } from 'node:child_process';
import { Child } from '@/lib/cli/child';
import { PROJECT_ROOT } from '@/lib/cli/project';

/** Runs npm until it prints `readyText`. `onEnd` is given the way to stop it, even if it never gets that far. */
export async function runNpm(
  args: string[],
  env: NodeJS.ProcessEnv,
  readyText: string,
  onEnd: (stop: () => Promise<void>) => void,
) {
  const lines: string[] = [];
  const output = () => lines.join('\n');
  let pid = 0;
  const isReady = (own: number) => {
    pid = own;
    return output().includes(readyText);
  };
  const npm = new Child({ name: 'npm', command: 'npm', args, cwd: PROJECT_ROOT, env, isReady }, (line) =>
    lines.push(line),
  );
  onEnd(() => npm.stop());
  await npm.ready();
  return {
    pid,
    output,
    ended: npm.ended,
    /** What a terminal does: SIGINT to the whole foreground group. */
    ctrlC() {
      process.kill(-pid, 'SIGINT');
      return npm.ended;
    },
    /** The one process under npm whose command line matches. */
    pidOf(command: RegExp): number {
      const matching = descendantsOf(pid).filter((one) => command.test(one.command));
      // A process that has just been forked still shows its parent's command line.
      const [found, ...others] = matching.filter(({ parent }) => !matching.some((one) => one.pid === parent));
      if (!found || others.length > 0) throw new Error(`Expected exactly one process matching ${command}`);
      return found.pid;
    },
    /** Every process under npm, at any depth, parents first. */
    descendants: () => descendantsOf(pid).map((one) => one.pid),
  };
}

export function stillRunning(pids: number[]): string[] {
  return processTable()
    .filter(({ pid }) => pids.includes(pid))
    .map(({ command }) => command);
}

function descendantsOf(ancestor: number, table = processTable()): ReturnType<typeof processTable> {
  return table.filter(({ parent }) => parent === ancestor).flatMap((one) => [one, ...descendantsOf(one.pid, table)]);
}

function processTable() {
  return execFileSync('ps', ['-Aww', '-o', 'pid=,ppid=,stat=,args='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => !state?.startsWith('Z'))
    .map(([pid, parent, , ...words]) => ({ pid: Number(pid), parent: Number(parent), command: words.join(' ') }));
}
