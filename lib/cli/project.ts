import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const PROJECT_ROOT = fileURLToPath(new URL('../..', import.meta.url));

export function projectPath(path: string): string {
  return join(PROJECT_ROOT, path);
}
