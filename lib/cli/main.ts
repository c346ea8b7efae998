import { existsSync } from 'node:fs';
import { SetupError } from '@/lib/platform/setup-error';
import { exitAfter } from './exit';
import { createProgram } from './program/program';
import { projectPath } from './project';
import { optimiseOnlyBusyWasm } from './wasm-tiering';

const ENV_FILE = '.env';

function loadEnvFile(): void {
  try {
    if (existsSync(ENV_FILE)) process.loadEnvFile(ENV_FILE);
  } catch {
    throw new SetupError(`Cannot read ${ENV_FILE} in ${process.cwd()}. Run this as a user who may.`);
  }
}

optimiseOnlyBusyWasm();
const program = createProgram({ isCheckout: existsSync(projectPath('bin/prepare.js')) });
await exitAfter(() => program.hook('preAction', loadEnvFile).parseAsync());
