import { existsSync, readFileSync } from 'node:fs';
import { z } from 'zod';
import { dataPath } from './data-folder';
import { writePrivateFile } from './private-file';
import { SetupError } from './setup-error';

const demoCredentials = z.object({
  api_key: z.string(),
  operator: z.object({ email: z.string(), password: z.string() }),
});

export type DemoCredentials = z.infer<typeof demoCredentials>;

/** The demo merchant's key and the demo operator's sign-in. Null where no demo was set up, as in live mode. */
export function readDemoCredentials(dataDir: string): DemoCredentials | null {
  const path = dataPath(dataDir, 'demo');
  if (!existsSync(path)) return null;
  const text = readFileSync(path, 'utf8');
  try {
    return demoCredentials.parse(JSON.parse(text));
  } catch {
    throw new SetupError(`${path} is damaged. Delete it, and the next start makes new demo credentials.`);
  }
}

export function writeDemoCredentials(dataDir: string, credentials: DemoCredentials): void {
  writePrivateFile(dataPath(dataDir, 'demo'), `${JSON.stringify(credentials, null, 2)}\n`);
}

export const DEMO_OPERATOR_EMAIL = 'admin@bunn.example';
