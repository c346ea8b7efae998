import { Builder, type WebDriver } from 'selenium-webdriver';
import { aptRecipe, findOnPath, install } from '@/lib/cli/install';
import { LOOPBACK } from '@/lib/cli/ports';
import { reservePort } from './ports';
import { testFolder } from './postgres';
import { startProcess } from './process';

const DRIVER = 'WebKitWebDriver';

/** Installs WebKitGTK's driver, and a display for its window, if either is missing. */
export function ensureWebKit(): void {
  if ([DRIVER, 'xvfb-run', 'xauth'].every(findOnPath)) return;
  install(
    'WebKit',
    [aptRecipe('webkit2gtk-driver', 'xvfb', 'xauth', 'fonts-dejavu-core')],
    `Install ${DRIVER} and xvfb-run with your package manager.`,
  );
}

/** Safari's engine with an empty profile. Its back/forward cache is on. */
export async function startWebKit(): Promise<{ driver: WebDriver; stop(): Promise<void> }> {
  const port = await reservePort();
  const url = `http://${LOOPBACK}:${port}`;
  const home = testFolder();
  const server = await startProcess({
    name: DRIVER,
    command: 'xvfb-run',
    args: ['--auto-servernum', DRIVER, `--host=${LOOPBACK}`, `--port=${port}`],
    cwd: home,
    env: { PATH: process.env.PATH, HOME: home, TMPDIR: home, NODE_ENV: 'test' },
    isReady: () =>
      fetch(`${url}/status`).then(
        ({ ok }) => ok,
        () => false,
      ),
  });
  const driver = await new Builder()
    .disableEnvironmentOverrides()
    .usingServer(url)
    .withCapabilities({ browserName: 'MiniBrowser' })
    .build();
  return { driver, stop: () => driver.quit().finally(server.stop) };
}
