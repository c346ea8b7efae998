import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { test } from './support/installation';
import { CHARGE, runLoad } from './support/load';
import { reportTable } from './support/report';

const MINUTES = 10;
const CHARGES_PER_SECOND = 300;
const PAGES_PER_SECOND = 5;

function residentMb(pid: number): number {
  return Math.round(Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' })) / 1024);
}

test('Memory under load', async ({ marra }) => {
  test.setTimeout(3 * MINUTES * 60_000);
  const apiKey = marra.demoKey;
  const order = { body: { ...CHARGE, source: undefined }, key: randomUUID() };
  const page = (await marra.api(apiKey, 'POST', '/api/v1/payments', order)).body.checkout_url;
  const charges = { name: 'Charges', url: `${marra.url}/api/v1/payments`, apiKey, body: CHARGE };
  const pids = [/server\/web\.js/, /server\/worker\.js/].map(marra.npm.pidOf);
  const rows = [];
  for (let minute = 1; minute <= MINUTES; minute++) {
    const [{ answered }] = await Promise.all([
      runLoad(charges, { connections: 60, overallRate: CHARGES_PER_SECOND, duration: 60 }),
      runLoad({ name: 'Pages', url: page }, { connections: 1, overallRate: PAGES_PER_SECOND, duration: 60 }),
    ]);
    rows.push([minute, answered, ...pids.map((pid) => `${residentMb(pid)} MB`)]);
  }
  reportTable(['Minute', 'Charges', 'Web', 'Worker'], rows);
  await marra.settled();
  marra.expectCleanAudit();
});
