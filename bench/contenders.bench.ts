import { randomUUID } from 'node:crypto';
import { expect } from '@playwright/test';
import { callApi } from '@/e2e/support/http';
import { startContenders } from './contenders/start';
import { type Installation, test } from './support/installation';
import { alternate, CHARGE, type Load, ROUNDS, reportRates } from './support/load';
import { reportTable } from './support/report';

const KEYS_REPLAYED = 500;

async function marraLoads(marra: Installation) {
  const url = `${marra.url}/api/v1/payments`;
  const { key } = await marra.addMerchant();
  return {
    hooked: { name: 'Marra, with a provider webhook for each', url, apiKey: marra.demoKey, after: marra.settled },
    bare: { name: 'Marra', url, apiKey: key },
  };
}

for (const [connections, baseline] of [
  [64, 'Peer'],
  [1, 'Textbook'],
] as const) {
  test(`Charges, ${connections} connections`, async ({ marra, onEnd }) => {
    const { peer, textbook, redis, plain } = await startContenders(marra, onEnd);
    const { hooked, bare } = await marraLoads(marra);
    // Each has an amount of its own, by which its charges are counted at the provider.
    const loads = [bare, peer, hooked, { ...plain, apiKey: bare.apiKey }, textbook, redis].map((load, index) => ({
      ...load,
      body: { ...CHARGE, amount: 1_000 + index },
    }));
    const results = await alternate(loads, connections);
    reportRates(`Charges, ${connections} connections`, results, baseline);

    await marra.settled();
    const movements = await marra.sandbox.movements();
    for (const [index, { name, answered }] of results.entries()) {
      // Each round ends with up to one unanswered request on each connection.
      const unanswered = movements.filter(({ amount }) => amount === loads[index].body.amount).length - answered;
      expect(unanswered, name).toBeGreaterThanOrEqual(0);
      expect(unanswered, name).toBeLessThanOrEqual(connections * (ROUNDS + 1));
    }
    marra.expectCleanAudit();
  });
}

function send({ url, apiKey }: Pick<Load, 'url' | 'apiKey'>, key: string, body: object) {
  return callApi('POST', url, { key, body, headers: { authorization: apiKey && `Bearer ${apiKey}` } });
}

test('Replays and status polls', async ({ marra, onEnd }) => {
  const { peer } = await startContenders(marra, onEnd);
  const { bare } = await marraLoads(marra);
  const keys = Array.from({ length: KEYS_REPLAYED }, () => randomUUID());
  const tokens = [];
  for (const key of keys) {
    await send(peer, key, CHARGE);
    tokens.push((await send(bare, key, CHARGE)).body.checkout_url.split('/').at(-1));
  }
  let turn = 0;
  const replayed = { body: CHARGE, key: () => keys[turn++ % keys.length] };
  const polls = {
    name: 'Marra’s status polls',
    url: marra.url,
    path: () => `/api/checkout/${tokens[turn++ % tokens.length]}`,
  };
  const loads = [{ ...bare, ...replayed, name: 'Marra’s replays' }, { ...peer, ...replayed }, polls];
  reportRates(`Over ${KEYS_REPLAYED} payments, 64 connections`, await alternate(loads, 64), 'Peer');
  expect(await marra.sandbox.movements()).toHaveLength(2 * KEYS_REPLAYED);
  marra.expectCleanAudit();
});

test('What each does when things go wrong', async ({ marra, onEnd }) => {
  const { peer, textbook, redis, plain } = await startContenders(marra, onEnd);
  const { bare } = await marraLoads(marra);
  const told = (reply) =>
    reply ? `${reply.status} ${reply.body.status ?? ''}`.replace(/ \d+$/, '').trim() : 'nothing';
  let amount = 0;

  /** What the caller is told, first and when it resends, beside what the provider did. */
  async function story(load, first: (body: object, key: string) => Promise<unknown>, change = 0) {
    amount += 100;
    const key = randomUUID();
    const firstReply = await first({ ...CHARGE, amount }, key);
    await marra.settled();
    const resent = await send(load, key, { ...CHARGE, amount: amount + change });
    const charges = (await marra.sandbox.movements()).filter((one) => [amount, amount + change].includes(one.amount));
    return `${told(firstReply)}, then ${told(resent)}. Charges: ${charges.length}`;
  }

  const rows = [];
  for (const load of [{ ...plain, name: 'Marra', apiKey: bare.apiKey }, peer, textbook, redis]) {
    const lostReply = await story(load, async (body, key) => {
      await marra.sandbox.addFault({ type: 'drop_after' });
      return send(load, key, body);
    });
    const killed = await story(load, async (body, key) => {
      const held = await marra.sandbox.addFault({ type: 'delay_after' });
      const cut = send(load, key, body).catch(() => null);
      await held.reached();
      await load.process.kill();
      await held.release();
      await load.process.restart();
      return cut;
    });
    rows.push([load.name, lostReply, killed, await story(load, (body, key) => send(load, key, body), 1)]);
  }
  reportTable(['', 'The provider’s reply is lost', 'Killed after the charge', 'Resent with another amount'], rows);
  marra.expectCleanAudit();
});
