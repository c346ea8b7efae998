import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { auditAccount } from '@/lib/books/audit';
import { HOUR_MS } from '@/lib/domain/limits';
import { PROVIDERS } from '@/lib/providers/registry';
import { faultTable } from './fault-table';
import { journeys } from './journeys';
import { startTrial, type Trial } from './trial';
import { STAND_INS } from './variants';

for (const { provider, variants } of STAND_INS) {
  test(`${provider} has a stand-in`, () => {
    expect(variants).not.toEqual([]);
  });

  for (const variant of variants) {
    // Only a stand-in can say whether `prepare` is a request, and so can meet a fault.
    const probe = await variant.start();
    await probe.stop();

    describe(`${provider} (${variant.name})`, () => {
      let t: Trial;
      beforeAll(async () => {
        t = await startTrial(variant);
      });
      afterEach(() => t.tidy());
      afterAll(() => t.stop());

      faultTable(() => t, Object.keys(probe.calls));
      journeys(() => t);

      test('a ping says whether the provider can be reached', async () => {
        const access = { account: t.standIn.account, credentials: t.standIn.credentials(t.proxy.url) };
        const adapter = PROVIDERS[provider].connect({ ...access, mode: 'sandbox' });
        const ping = () => adapter.ping(new AbortController().signal).catch(() => false);
        expect(await ping()).toBe(true);
        t.proxy.cutEverything(true);
        expect(await ping()).toBe(false);
      });

      test('the audit finds all of it in the books', async () => {
        await t.settle(await t.charge('pays'));
        await t.resume();
        await t.workAfter(HOUR_MS);
        expect(await auditAccount(t.engine, t.providerAccountId, { since: new Date(0) })).toMatchObject({
          movements: (await t.standIn.moved()).length,
          findings: { count: 0, listed: [] },
          unsettled: { count: 0, listed: [] },
        });
      });
    });
  }
}
