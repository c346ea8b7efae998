import dns from 'node:dns';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { startFaultProxy } from '@/e2e/support/fault-proxy';
import { reservePort } from '@/e2e/support/ports';
import { decideChallenge } from '@/e2e/support/sandbox-control';
import { sandboxForFile } from '@/sandbox/sandbox.fixtures';
import { adapterAt, chargeRequest } from './provider.fixtures';

const sandbox = await sandboxForFile();
const adapter = adapterAt(sandbox.url);
const proxy = await startFaultProxy(sandbox.url);
afterAll(proxy.stop);

describe('outcomes', () => {
  test('a charge comes back with its evidence and its instrument, from every call', async () => {
    const request = chargeRequest('tok_mada');
    const outcome = await adapter.send(request);
    expect(outcome).toEqual({
      kind: 'succeeded',
      providerId: expect.any(String),
      evidence: { amount: 18_600, currency: 'KWD', account: adapter.account.account, mode: 'sandbox' },
      instrument: { brand: 'mada', last4: '0007', bankReference: expect.stringMatching(/^\d{12}$/) },
    });
    expect([await adapter.lookup(request), await adapter.close(request)]).toEqual([outcome, outcome]);
  });

  test.each([
    ['tok_declined', 'card_declined'],
    ['tok_stolen', 'card_declined'],
    ['tok_insufficient_funds', 'insufficient_funds'],
    ['tok_expired', 'expired_card'],
    ['tok_incorrect_cvc', 'incorrect_cvc'],
  ])('%s is declined as %s', async (source, code) => {
    expect(await adapter.send(chargeRequest(source))).toMatchObject({ kind: 'declined', code, holdPossible: false });
  });

  test('3-D Secure gives its address again on lookup, and then its result', async () => {
    const request = chargeRequest('tok_3ds');
    const outcome = await adapter.send(request);
    expect(await adapter.lookup(request)).toEqual(outcome);
    expect(await decideChallenge(outcome.action.url, 'fail')).toBe(request.charge.returnUrl);
    expect(await adapter.lookup(request)).toMatchObject({ kind: 'declined', code: 'authentication_failed' });
  });

  test('closing says that a hold may show only where there was one', async () => {
    const [unseen, challenged, held] = [chargeRequest(), chargeRequest('tok_3ds'), chargeRequest('tok_ok', 'manual')];
    expect([(await adapter.send(challenged)).kind, (await adapter.send(held)).kind]).toEqual([
      'requires_action',
      'authorized',
    ]);
    expect(await Promise.all([unseen, challenged, held].map((request) => adapter.close(request)))).toMatchObject(
      [false, false, true].map((holdPossible) => ({ kind: 'closed', holdPossible })),
    );
  });

  test("a void succeeds with the hold's amount, even when the hold has gone", async () => {
    const request = { ...(await adapter.requestOf('void')), amount: 1 };
    for (const key of [request.key, `${request.key}-again`]) {
      expect(await adapter.send({ ...request, key })).toMatchObject({
        kind: 'succeeded',
        evidence: { amount: 18_600 },
      });
    }
  });

  test('after a partial capture, the charge gives what it took', async () => {
    const charge = chargeRequest('tok_ok', 'manual');
    const { providerId } = await adapter.send(charge);
    const capture = { ...chargeRequest(), kind: 'capture', amount: 600, charge: null, chargeProviderId: providerId };
    const taken = { kind: 'succeeded', evidence: { amount: 600 } };
    expect([await adapter.send(capture), await adapter.lookup(charge)]).toMatchObject([taken, taken]);
  });

  test('a refund that is too large is declined', async () => {
    const request = { ...(await adapter.requestOf('refund')), amount: 18_601 };
    expect(await adapter.send(request)).toMatchObject({ kind: 'declined', code: 'provider_rejected' });
  });

  test('a refusal says what was wrong', async () => {
    const { account } = adapter;
    const credentials = { ...account.credentials, secretKey: `${account.credentials.secretKey}0` };
    expect([
      await adapter.send(chargeRequest('tok_unheard_of')),
      await adapter.send({ ...chargeRequest(), amount: -1 }),
      await adapterAt(sandbox.url, { ...account, credentials }).send(chargeRequest()),
    ]).toEqual(['source', 'request', 'credentials'].map((reason) => ({ kind: 'rejected', reason })));
  });

  test('a key that ran with other parameters is unknown, since it may have taken money', async () => {
    const request = chargeRequest();
    await adapter.send(request);
    expect(await adapter.send({ ...request, amount: 5 })).toEqual({ kind: 'unknown', reason: 'http_422' });
  });
});

describe('replies that are not the provider’s word', () => {
  test.each([301, 307, 400, 401, 402, 404, 409, 429, 503])(
    'a bare %i is unknown, and is not followed',
    async (status) => {
      const rule = proxy.answer({ count: Number.POSITIVE_INFINITY }, status, { headers: { location: proxy.url } });
      onTestFinished(rule.release);
      const { send, lookup } = adapterAt(proxy.url);
      const unknown = { kind: 'unknown', reason: `http_${status}` };
      expect([await send(chargeRequest()), await lookup(chargeRequest())]).toEqual([unknown, unknown]);
      expect(rule.requests).toHaveLength(2);
    },
  );

  test.each([
    ['nothing wrong', {}, 'succeeded'],
    ['another key', { key: 'other' }, 'unknown'],
    ['another kind', { kind: 'refund' }, 'unknown'],
    ['a new status', { status: 'on_hold' }, 'unknown'],
    ['no amount', { amount: undefined }, 'unknown'],
    ['a script for an address', { status: 'requires_action', action_url: 'javascript:alert(1)' }, 'unknown'],
    ['a megabyte of padding', { padding: 'x'.repeat(1e6) }, 'unknown'],
  ])('a reply with %s', async (_name, overrides, kind) => {
    const request = chargeRequest();
    const reply = { ...request, id: 'op_1', status: 'succeeded', account: 'a', mode: 'sandbox', ...overrides };
    proxy.answer({}, 200, { body: JSON.stringify(reply) });
    expect((await adapterAt(proxy.url).send(request)).kind).toBe(kind);
  });
});

describe('the connection', () => {
  test('refused is not sent', async () => {
    const nowhere = `http://127.0.0.1:${await reservePort()}`;
    expect(await adapterAt(nowhere).send(chargeRequest())).toEqual({ kind: 'not_sent', reason: 'ECONNREFUSED' });
  });

  test('a name that does not resolve is not sent', async () => {
    const error = Object.assign(new Error('no such name'), { code: 'ENOTFOUND', syscall: 'getaddrinfo' });
    const lookup = vi.spyOn(dns, 'lookup').mockImplementation((_name, _options, done) => setImmediate(done, error));
    onTestFinished(() => lookup.mockRestore());
    const outcome = await adapterAt('http://sandbox.invalid').send(chargeRequest());
    expect(outcome).toEqual({ kind: 'not_sent', reason: 'ENOTFOUND' });
  });

  test('the deadline holds while there is no connection yet', async () => {
    const deadline = new AbortController();
    const lookup = vi.spyOn(dns, 'lookup').mockImplementation(() => setImmediate(() => deadline.abort()));
    onTestFinished(() => lookup.mockRestore());
    const outcome = await adapterAt('http://stalled.invalid').send(chargeRequest(), deadline.signal);
    expect(outcome).toEqual({ kind: 'unknown', reason: 'timeout' });
  });

  test.each(['send', 'lookup'] as const)('a %s that is cut on a used connection is not repeated', async (call) => {
    const proxied = adapterAt(proxy.url);
    await proxied.send(chargeRequest());
    proxy.reset();
    proxy.cutRequest({});
    expect((await proxied[call](chargeRequest())).kind).toBe('unknown');
    expect(proxy.requests).toHaveLength(1);
  });

  test('three hundred calls can be in flight at once', async () => {
    const busy = adapterAt(sandbox.url);
    const fault = await sandbox.addFault({ type: 'delay_before', account: busy.account.account, count: 'always' });
    const outcomes = Array.from({ length: 300 }, () => busy.send(chargeRequest()));
    await fault.reached(300);
    await fault.release();
    expect((await Promise.all(outcomes)).map(({ kind }) => kind)).toEqual(Array(300).fill('succeeded'));
  });
});
