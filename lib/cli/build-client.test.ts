import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { startWholeApi, type WholeApi } from '@/app/api/v1/whole-api.fixtures';
import { consumerProject } from '@/e2e/support/consumer';
import { startReceiver } from '@/lib/notify/webhooks.fixtures';
import { MERCHANT_WEBHOOK } from '@/lib/store/queues';
import { runJobs } from '@/lib/worker/jobs.fixtures';
import { buildClient } from './build-client';
import { projectPath } from './project';

const blocks = readFileSync(projectPath('docs/client.md'), 'utf8').matchAll(/```ts\n(.*?)```/gs);
const GUIDE = `declare const process: { env: Record<string, string | undefined> };\n${[...blocks].map(([, code]) => code).join('\n')}`;

let t: WholeApi;
let shop: ReturnType<typeof consumerProject>;
beforeAll(async () => {
  t = await startWholeApi();
  shop = consumerProject('standardwebhooks');
  const installed = join(shop.root, 'node_modules/marra');
  await buildClient(join(installed, 'dist/client'));
  cpSync(projectPath('package.json'), join(installed, 'package.json'));
  shop.write('guide.ts', GUIDE);
});
afterAll(() => t.stop());

test.each(['nodenext', 'bundler'] as const)(
  'under %s the guide compiles, and code that ignores unknown does not',
  (resolution) => {
    shop.write('no-case.ts', GUIDE.replace(/ +case 'unknown':\n.*\n/, ''));
    shop.write(
      'not-narrowed.ts',
      GUIDE.replace('switch (result.outcome)', "if (result.outcome !== 'refused') result.payment;\n$&"),
    );
    shop.write('wrong-currency.ts', GUIDE.replace("'SAR'", "'RIYAL'"));
    shop.write(
      'test-event.ts',
      GUIDE.replace("event.type === 'payment.succeeded' && event.data.payment.order_id", 'event.data.payment.order_id'),
    );

    const errors = shop.compile(
      ['guide.ts', 'no-case.ts', 'not-narrowed.ts', 'wrong-currency.ts', 'test-event.ts'],
      resolution,
    );

    expect(errors.filter((error) => !error.startsWith('test-event')).sort()).toEqual([
      expect.stringMatching(/^no-case.ts: Function lacks ending return statement/),
      expect.stringMatching(/^not-narrowed.ts: Property 'payment' does not exist.*Unknown/),
      expect.stringMatching(/^wrong-currency.ts: Type '"RIYAL"' is not assignable/),
    ]);
    expect(errors).toContainEqual(expect.stringMatching(/^test-event.ts: /));
  },
);

test('the guide’s code pays once, fulfils from the webhook and refunds, with only standardwebhooks beside it', async () => {
  vi.stubEnv('MARRA_URL', t.url).stubEnv('MARRA_KEY', t.call.key);
  shop.compile(['guide.ts'], 'nodenext');
  const guide = await import(/* @vite-ignore */ join(shop.root, 'guide.js'));
  const receiver = await startReceiver();
  onTestFinished(receiver.stop);
  const secret = await guide.register(receiver.url);

  expect([await guide.pay('1042', 'tok_ok'), await guide.pay('1042', 'tok_ok')]).toEqual(['Thank you.', 'Thank you.']);
  expect(await guide.pay('1043')).toMatch(/^Continue at .*\/pay\//);
  await runJobs(t.engine, MERCHANT_WEBHOOK);
  for (const delivery of receiver.deliveries) {
    expect((await guide.receive(new Request(receiver.url, { method: 'POST', ...delivery }), secret)).status).toBe(204);
  }
  expect([...guide.fulfilled]).toEqual(['1042']);

  const [{ id }] = (await t.call('GET', '/payments?order_id=1042')).body.data;
  expect((await guide.refund(id, '7', 600)).outcome).toBe('refunded');
  expect(await t.sandbox.movements()).toMatchObject([
    { kind: 'charge', amount: 18_600 },
    { kind: 'refund', amount: 600 },
  ]);
});
