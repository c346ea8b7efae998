import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { projectPath } from '@/lib/cli/project';
import { type Patch, patched } from './guards';

interface TestReport {
  testResults: { name: string; message: string; assertionResults: { fullName: string; status: string }[] }[];
}

/** The project in a folder of its own, to be broken at will. */
export class Copy {
  private readonly root = mkdtempSync(join(tmpdir(), 'marra-guards-'));

  constructor() {
    const listed = execFileSync('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
      cwd: projectPath(''),
      encoding: 'utf8',
    });
    for (const path of [...listed.split('\0'), 'lib/store/generated']) {
      if (path && existsSync(projectPath(path))) cpSync(projectPath(path), join(this.root, path), { recursive: true });
    }
    symlinkSync(projectPath('node_modules'), join(this.root, 'node_modules'));
  }

  with<Result>(patches: Patch[], run: () => Result): Result {
    const files = patches.map((patch) => {
      const path = join(this.root, patch.file);
      return { path, patch, text: readFileSync(path, 'utf8') };
    });
    try {
      for (const { path, patch, text } of files) writeFileSync(path, patched(text, patch));
      return run();
    } finally {
      for (const { path, text } of files) writeFileSync(path, text);
    }
  }

  /** Throws if the tests did not run, so that a patch which breaks the build never passes for one that was caught. */
  failingTests(filters: string[]): string[] {
    const outputFile = join(this.root, 'tests.json');
    rmSync(outputFile, { force: true });
    const options = ['--project=unit', '--reporter=json', `--outputFile=${outputFile}`];
    const { stderr } = this.node('node_modules/vitest/vitest.mjs', 'run', ...options, ...filters);
    const files = existsSync(outputFile)
      ? (JSON.parse(readFileSync(outputFile, 'utf8')) as TestReport).testResults
      : [];
    const broken = files.find(({ message }) => message);
    if (files.length === 0 || broken)
      throw new Error(`The tests of ${filters} did not run: ${broken?.message ?? stderr}`);
    return files.flatMap(({ name, assertionResults }) =>
      assertionResults
        .filter(({ status }) => status === 'failed')
        .map(({ fullName }) => `\`${relative(this.root, name)}\`: ${fullName}`),
    );
  }

  /** The first rule that the simulation finds broken. One thread makes that the same each time. */
  simulationFinding(payments: number): string | null {
    const options = ['--seed=1', `--payments=${payments}`, '--threads=1'];
    const { status, stdout, stderr } = this.node('--import=tsx', 'e2e/simulation/main.ts', ...options);
    const finding = /^Seed .*/m.exec(stdout)?.[0] ?? null;
    if (status !== 0 && !finding) throw new Error(`The simulation did not run: ${stderr}`);
    return finding;
  }

  remove(): void {
    rmSync(this.root, { recursive: true });
  }

  private node(...args: string[]) {
    return spawnSync(process.execPath, args, { cwd: this.root, encoding: 'utf8' });
  }
}
