// The entry point of a worker process whose parent has already prepared the database and the build.
import { exitAfter } from '@/lib/cli/exit';
import { optimiseOnlyBusyWasm } from '@/lib/cli/wasm-tiering';
import { run } from './worker';

optimiseOnlyBusyWasm();
await exitAfter(run);
