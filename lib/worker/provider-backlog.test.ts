import { expect, onTestFinished, test, vi } from 'vitest';
import { SECRET, startTestEngine } from '@/lib/payments/engine.fixtures';
import { newSandboxAccount } from '@/lib/providers/sandbox/account';
import { createMerchant } from '@/lib/store/merchants';
import { PROVIDER_WEBHOOK } from '@/lib/store/queues';
import { waitingJobs } from './jobs.fixtures';
import { startWorker } from './start';

test('the webhooks of an account whose provider is slow do not hold up another account’s', async () => {
  const t = await startTestEngine({ deadlineMs: 600_000 });
  const { engine } = t;
  const provider = newSandboxAccount(t.proxy.url);
  const other = await createMerchant(engine.database, SECRET, { name: 'Other', timeZone: 'UTC', provider });
  const hear = ({ merchantId, providerAccountId }: typeof other, eventId: string) => {
    const webhook = { providerAccountId, eventId, type: 'charge.succeeded' };
    const charge = { chargeProviderId: 'ch_unknown', operationId: null, reference: null };
    const job = { ...webhook, merchantId, charge, requestId: 'req_test' };
    return engine.store.storeWebhook({ ...webhook, body: '{}', receivedAt: engine.now() }, job);
  };
  let answer = () => {};
  const slowly = new Promise<{ kind: 'absent' }>((resolve) => {
    answer = () => resolve({ kind: 'absent' });
  });
  vi.spyOn((await engine.accounts.get(t.providerAccountId)).adapter, 'inspect').mockReturnValue(slowly);
  for (let count = 0; count < 100; count++) await hear(t, `slow ${count}`);
  await hear(other, 'quick');

  const worker = startWorker(engine);
  onTestFinished(async () => {
    answer();
    await worker.stop();
    await t.stop();
  });
  const waiting = async () => (await waitingJobs(engine, PROVIDER_WEBHOOK)).map(({ data }) => data.eventId);
  await expect.poll(waiting).not.toContain('quick');
  expect(await waiting()).toHaveLength(100);
});
