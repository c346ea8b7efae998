import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect } from '@playwright/test';
import { test } from './support/installation';
import { CHARGE, runLoad } from './support/load';
import { reportTimes } from './support/report';

const CHARGES_PER_SECOND = 500;
const SECONDS = 20;

for (const [name, eventTypes, perCharge] of [
  ['`payment.succeeded`', ['payment.succeeded'], 1],
  ['every event', undefined, 2],
] as const) {
  test(`Merchant webhooks, ${name}`, async ({ marra, onEnd }) => {
    const delaysMs = new Map<string, number>();
    const shop = createServer(async (request, response) => {
      const { id, timestamp } = await json(request);
      delaysMs.set(id, Date.now() - Date.parse(timestamp));
      response.end();
    });
    await once(shop.listen(0, '127.0.0.1'), 'listening');
    onEnd(async () => shop.close().closeAllConnections());
    const { key: apiKey } = await marra.addMerchant();
    const endpoint = { url: `http://127.0.0.1:${shop.address().port}/`, event_types: eventTypes };
    expect((await marra.api(apiKey, 'POST', '/api/v1/webhook-endpoints', { body: endpoint })).status).toBe(201);

    const load = { name, url: `${marra.url}/api/v1/payments`, apiKey, body: CHARGE };
    const run = async (seconds: number) => {
      delaysMs.clear();
      const amount = CHARGES_PER_SECOND * seconds;
      const result = await runLoad(load, { connections: 20, overallRate: CHARGES_PER_SECOND, amount });
      await marra.settled();
      expect(delaysMs.size).toBe(amount * perCharge);
      return result;
    };
    await run(SECONDS / 2);
    const { perSecond } = await run(SECONDS);
    reportTimes(`At ${Math.round(perSecond)} charges a second, from the change to the shop, ${name}`, [
      ...delaysMs.values(),
    ]);
    marra.expectCleanAudit();
  });
}
