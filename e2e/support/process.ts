import { Child, type Program } from '@/lib/cli/child';
import { SETTING_NAMES } from '@/lib/platform/settings';

export interface TestProcess {
  /** SIGKILL. Resolves once it is dead. */
  kill(): Promise<void>;
  /** A graceful stop. */
  stop(): Promise<void>;
  /** Starts it again on the same port, and first stops it if it is running. */
  restart(): Promise<void>;
  /** Everything that it has printed, over all its restarts. */
  output(): string;
}

export async function startProcess(program: Program): Promise<TestProcess> {
  const lines: string[] = [];
  const start = () => new Child(program, (line) => lines.push(line)).ready();
  let child = await start();
  return {
    kill: () => child.kill(),
    stop: () => child.stop(),
    async restart() {
      await child.stop();
      child = await start();
    },
    output: () => lines.join('\n'),
  };
}

/** The least that live mode starts with. */
export const LIVE_SETTINGS = {
  MARRA_MODE: 'live',
  CASE_OWNER: 'owner@example.com',
  SMTP_URL: 'smtp://127.0.0.1:4649',
  MAIL_FROM: 'pay@example.com',
  PUBLIC_URL: 'https://pay.example.com',
  MARRA_SECRET: 's'.repeat(32),
};

/** Every other setting is empty, which neither the developer's shell nor their `.env` can then fill. */
export function environmentWith(settings: Record<string, string>): NodeJS.ProcessEnv {
  const unset = Object.fromEntries(SETTING_NAMES.map((name) => [name, '']));
  return { ...process.env, NODE_ENV: 'production', NEXT_TELEMETRY_DISABLED: '1', ...unset, ...settings };
}
