import { randomUUID } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dataPath } from '@/lib/platform/data-folder';
import { readDemoCredentials } from '@/lib/platform/demo';
import { callApi } from './support/http';
import { newInstallation } from './support/launcher';
import { sandboxControl } from './support/sandbox-control';

const NEW_SECRET = 'whsec_the_one_that_comes_next';

test('the demo hears of a dashboard refund, also after a rotation and the loss of the sandbox’s folder', async () => {
  const marra = await newInstallation();
  const sandboxFolder = dataPath(marra.dataDir, 'sandbox');

  async function expectRefundToArrive() {
    const headers = { authorization: `Bearer ${readDemoCredentials(marra.dataDir)?.api_key}` };
    const body = { amount: 1000, currency: 'SAR', source: 'tok_ok' };
    const { reference } = (await callApi('POST', `${marra.url}/api/v1/payments`, { headers, body, key: randomUUID() }))
      .body;
    const read = async () => (await callApi('GET', `${marra.url}/api/v1/payments/${reference}`, { headers })).body;
    await expect.poll(read).toMatchObject({ status: 'succeeded' });
    await sandboxControl(marra.sandboxUrl).outside({ type: 'refund', reference, amount: 300 });
    await expect.poll(read).toMatchObject({ amount_refunded: 300 });
  }

  const first = await marra.start();
  await expectRefundToArrive();
  const [account] = /^acc_\w+/m.exec(marra.run('provider-webhooks list').stdout) ?? [];
  expect(marra.run(`provider-webhooks add-secret ${account}`, {}, `${NEW_SECRET}\n`).status).toBe(0);
  expect(marra.run(`provider-webhooks retire-secret ${account}`).status).toBe(0);
  await first.ctrlC();
  rmSync(sandboxFolder, { recursive: true });

  await marra.start();
  await expectRefundToArrive();
  expect(readFileSync(join(sandboxFolder, 'journal.jsonl'), 'utf8')).toContain(NEW_SECRET);
});
