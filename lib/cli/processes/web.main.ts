// The entry point of a web process whose parent has already prepared the database and the build.
import { exitAfter } from '@/lib/cli/exit';
import { run } from './web';

await exitAfter(run);
