import { ensureBuild } from '@/lib/cli/build';
import { plainReporter } from '@/lib/cli/reporter';

/** The global set-up of the tests that run the production build. */
export default async function provideBuild(): Promise<void> {
  await ensureBuild(plainReporter);
}
