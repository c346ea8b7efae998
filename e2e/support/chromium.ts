import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { aptRecipe, findOnPath, install } from '@/lib/cli/install';

/** The headless shell comes first: it is the same engine, and opens a page in a third of the processor time. */
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];

/** The browser that `CHROMIUM_PATH` names, one on `PATH`, or Playwright's own. Installs one if there is none. */
export function chromiumPath(): string {
  if (!findChromium()) {
    install(
      'Chromium',
      // The pages bring their own font. DejaVu covers both scripts for those that do not, such as the sandbox's.
      [
        aptRecipe('chromium-headless-shell', 'fonts-dejavu-core'),
        { commands: [['npx', 'playwright', 'install', 'chromium']] },
      ],
      'Install Chromium with your package manager, or set CHROMIUM_PATH.',
    );
  }
  return findChromium() ?? chromium.executablePath();
}

function findChromium(): string | undefined {
  return (
    process.env.CHROMIUM_PATH ||
    [...NAMES.map(findOnPath), chromium.executablePath()].find((path) => path && existsSync(path))
  );
}
