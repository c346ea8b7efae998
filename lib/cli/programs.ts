import { dataPath } from '@/lib/platform/data-folder';
import { makePrivateFolder } from '@/lib/platform/private-file';
import { localUrlOf, type Settings } from '@/lib/platform/settings';
import type { Program } from './child';
import { PROJECT_ROOT } from './project';

/** In megabytes. With room for every request in flight, most objects die before they are ever copied. */
export const YOUNG_HEAP = '--max-semi-space-size=32';
const HEALTH_TIMEOUT_MS = 5_000;

export function webProgram(env: NodeJS.ProcessEnv): Program {
  return program('web', 'lib/cli/processes/web.main.ts', env);
}

export function workerProgram(env: NodeJS.ProcessEnv): Program {
  return program('worker', 'lib/cli/processes/worker.main.ts', env);
}

export function sandboxProgram(env: NodeJS.ProcessEnv, settings: Settings): Program {
  const folder = dataPath(settings.dataDir, 'sandbox');
  makePrivateFolder(folder);
  const sandbox = program('sandbox', 'sandbox/main.ts', {
    ...env,
    SANDBOX_HOST: settings.host,
    SANDBOX_PORT: String(settings.sandboxPort),
    SANDBOX_PUBLIC_URL: settings.sandboxPublicUrl,
    SANDBOX_WEBHOOK_ORIGIN: settings.localUrl,
    SANDBOX_DATA_DIR: folder,
  });
  const health = `${localUrlOf(settings.host, settings.sandboxPort)}/health`;
  const isReady = (): Promise<boolean> =>
    fetch(health, { signal: AbortSignal.timeout(HEALTH_TIMEOUT_MS) }).then(
      (response) => response.ok,
      () => false,
    );
  return { ...sandbox, isReady };
}

/** In development it runs from `source`, so that a restart picks up a change. */
function program(name: string, source: string, env: NodeJS.ProcessEnv): Program {
  const entry = env.NODE_ENV === 'development' ? ['--import', 'tsx', source] : [`dist/server/${name}.js`];
  return { name, command: process.execPath, args: [YOUNG_HEAP, ...entry], cwd: PROJECT_ROOT, env };
}
