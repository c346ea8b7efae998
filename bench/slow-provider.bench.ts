import { test } from './support/installation';
import { CHARGE, runLoad } from './support/load';

const PROVIDER_MS = 1_000;
const IN_FLIGHT = 300;

test('A provider that takes a second', async ({ marra }) => {
  const { key: apiKey, account } = await marra.addMerchant();
  const load = { name: 'Charges', url: `${marra.url}/api/v1/payments`, apiKey, body: CHARGE };
  await runLoad(load, { connections: 64, duration: 5 });
  await marra.sandbox.addFault({ type: 'delay_before', ms: PROVIDER_MS, account, count: 'always' });
  const { perSecond, p50, p99 } = await runLoad(load, { connections: IN_FLIGHT, duration: 20 });
  const added = `${p50 - PROVIDER_MS} ms at the median and ${p99 - PROVIDER_MS} ms at p99`;
  console.log(`${IN_FLIGHT} charges in flight: ${Math.round(perSecond)} a second, and Marra adds ${added}`);
  await marra.settled();
  marra.expectCleanAudit();
});
