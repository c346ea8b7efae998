// The entry point of a worker process whose parent has already prepared the database and the build.
import { exitAfter } from '@/lib/cli/exit';
import { run } from './worker';

await exitAfter(run);
