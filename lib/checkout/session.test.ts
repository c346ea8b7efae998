import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { checkoutWith, DETAILS, memoryStorage, openPage, SERVER_START } from './checkout.fixtures';
import { RESEND_BACKOFF } from './limits';

const HOUR_MS = 3_600_000;
const elapse = (ms: number) => vi.advanceTimersByTimeAsync(ms);
const blocked = () => {
  throw new Error('Access is denied');
};

// The device's clock is years from the server's, in every test.
beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => void vi.useRealTimers());

describe('pressing Pay', () => {
  it('saves one intent, dated by the server’s clock, and forgets it with the outcome', async () => {
    const storage = memoryStorage();
    const page = openPage({ storage });
    await elapse(5_000);
    page.session.pay(DETAILS);
    page.session.pay({ ...DETAILS, source: 'tok_2' });

    expect(page.calls).toHaveLength(1);
    const not_after = new Date(SERVER_START + 5_000 + 120_000).toISOString();
    expect(JSON.parse(page.lastCall().body ?? '')).toEqual({ ...DETAILS, attempt: 1, not_after });
    expect(page.session.saved.read()?.request?.key).toBe(page.lastCall().key);

    await page.lastCall().answer(201, checkoutWith(['succeeded']));
    expect(page.shown).toEqual(['disabled form', 'form', 'processing', 'result']);
    expect(storage.items.size).toBe(0);
  });

  it('after a decline takes the next number and a new key', async () => {
    const page = openPage();
    page.session.pay(DETAILS);
    await page.lastCall().answer(402, { payment: checkoutWith(['failed']) });
    page.session.pay(DETAILS);
    expect(page.calls.map(({ body }) => JSON.parse(body ?? '').attempt)).toEqual([1, 2]);
    expect(page.calls[0]?.key).not.toBe(page.calls[1]?.key);
  });

  it('works with storage blocked', async () => {
    const page = openPage({ storage: { getItem: blocked, setItem: blocked, removeItem: blocked } });
    page.session.pay(DETAILS);
    await page.lastCall().answer(201, checkoutWith(['succeeded']));
    expect(page.showing()).toBe('result');
  });

  it('does nothing on a page that was put away, until the server is heard', async () => {
    const page = openPage();
    page.session.suspend();
    page.session.pay(DETAILS);
    await page.startPoll().cut();
    expect([page.showing(), page.to('/attempts')]).toEqual(['disabled form', []]);
    await page.startPoll().answer(200, checkoutWith([]));
    expect(page.showing()).toBe('form');
  });
});

describe('silence', () => {
  it('resends the same request with growing gaps, then withdraws, and never gives a verdict', async () => {
    const page = openPage({ offline: true });
    page.session.pay(DETAILS);
    await elapse(HOUR_MS);

    const sends = page.to('/attempts');
    expect(new Set(sends.map(({ key, body }) => `${key} ${body}`)).size).toBe(1);
    expect(sends.slice(0, 4).map(({ at }) => at)).toEqual([0, 450, 1_350, 3_150]);
    expect(sends.at(-1)?.at).toBeLessThan(120_000);
    expect(page.to('/1/withdraw')[0]?.at).toBeGreaterThanOrEqual(120_000);
    expect(page.to('/1/withdraw')).toHaveLength(20);
    expect(page.shown).toEqual(['disabled form', 'form', 'processing', 'verifying']);
  });

  it('withdraws again when the connection returns, long after it gave up', async () => {
    const page = openPage({ offline: true });
    page.session.pay(DETAILS);
    await elapse(HOUR_MS);
    page.session.resume();
    await elapse(RESEND_BACKOFF.firstMs);
    expect(page.to('/1/withdraw')).toHaveLength(21);
  });

  it('gives up on a send at its deadline, and sends again at once when polls recover', async () => {
    const page = openPage();
    page.session.pay(DETAILS);
    await page.startPoll().cut();
    await elapse(8_000);
    await page.startPoll().answer(200, checkoutWith([]));
    expect(page.to('/attempts').map(({ at }) => at)).toEqual([0, 8_000]);
    expect(page.showing()).toBe('verifying');
  });

  it.each([
    [429, { payment: checkoutWith([]) }],
    [503, {}],
    [404, {}],
    [200, undefined],
    [200, checkoutWith(['failed'], { reference: 'of another payment' })],
  ])('includes a %i that holds no outcome, and waits for Retry-After', async (status, body) => {
    const page = openPage();
    page.session.pay(DETAILS);
    await page.lastCall().answer(status, body, { 'retry-after': '3' });
    await elapse(3_000);
    expect([page.showing(), page.calls.length]).toEqual(['verifying', 1]);
    await elapse(RESEND_BACKOFF.firstMs);
    expect(page.to('/attempts')).toHaveLength(2);
  });

  it.each([
    [400, { payment: checkoutWith([]) }],
    [413, undefined],
  ])('ends in a withdrawal at once after a %i, which is no verdict either', async (status, body) => {
    const page = openPage();
    page.session.pay(DETAILS);
    await page.lastCall().answer(status, body);
    expect(page.lastCall().path).toBe('/attempts/1/withdraw');
    expect(page.showing()).not.toBe('form');
    await page.lastCall().answer(200, checkoutWith(['failed']));
    expect(page.showing()).toBe('form');
  });
});

describe('polling', () => {
  it('tells the outcome while the send is still out, and stops the sends', async () => {
    const page = openPage();
    page.session.pay(DETAILS);
    await page.startPoll().answer(200, checkoutWith(['succeeded']));
    expect(page.showing()).toBe('result');
    await elapse(HOUR_MS);
    expect(page.calls).toHaveLength(2);
  });

  it('never lets an older version replace a newer', async () => {
    const page = openPage();
    page.session.pay(DETAILS);
    const send = page.lastCall();
    await page.startPoll().answer(200, checkoutWith(['succeeded']));
    await send.answer(202, checkoutWith(['processing']));
    expect(page.session.state.checkout.status).toBe('succeeded');
  });

  it('does not take the previous attempt’s decline for this one’s', async () => {
    const page = openPage({ checkout: checkoutWith(['failed']) });
    page.session.pay(DETAILS);
    await page.lastCall().cut();
    await page.startPoll().answer(200, checkoutWith(['failed']));
    expect(page.showing()).toBe('verifying');
  });

  it('waits for news only after an answer, and backs off after a silence', async () => {
    const page = openPage();
    await page.startPoll().answer(200, checkoutWith([]));
    await page.startPoll().cut();
    const firstGap = page.session.pollGapMs;
    await page.startPoll().cut();
    expect(page.calls.map(({ path }) => path)).toEqual(['', '?after_version=1', '']);
    expect(page.session.pollGapMs).toBe(firstGap * 2);
  });

  it('corrects a device clock that has jumped', async () => {
    const page = openPage();
    vi.setSystemTime(HOUR_MS);
    await page.startPoll().answer(200, checkoutWith([], { server_time: new Date(SERVER_START + 1).toISOString() }));
    expect(page.session.serverNow()).toBe(SERVER_START + 1);
  });
});

describe('another page on the same payment', () => {
  it('resends a saved intent, and never enables its form', async () => {
    const storage = memoryStorage();
    const first = openPage({ storage });
    first.session.pay(DETAILS);
    const second = openPage({ storage });
    await elapse(RESEND_BACKOFF.firstMs);
    expect(second.shown).toEqual(['disabled form', 'verifying']);
    expect(second.lastCall()).toMatchObject({ key: first.lastCall().key, body: first.lastCall().body });
  });

  it('only withdraws an intent that was saved too long ago', async () => {
    const storage = memoryStorage();
    openPage({ storage }).session.pay(DETAILS);
    const server_time = new Date(SERVER_START + 120_000).toISOString();
    const later = openPage({ storage, checkout: checkoutWith([], { server_time }) });
    await elapse(RESEND_BACKOFF.firstMs);
    expect(later.calls.map(({ path }) => path)).toEqual(['/attempts/1/withdraw']);
  });

  it('makes no intent of its own once another tab has saved one', async () => {
    const storage = memoryStorage();
    const [first, second] = [openPage({ storage }), openPage({ storage })];
    first.session.pay(DETAILS);
    second.session.pay({ ...DETAILS, source: 'tok_2' });
    await elapse(RESEND_BACKOFF.firstMs);
    expect(second.calls.map(({ key }) => key)).toEqual([first.lastCall().key]);
  });

  it('shows no form between a late decline and the next intent of another tab', async () => {
    const storage = memoryStorage();
    const slow = openPage({ storage });
    slow.session.pay(DETAILS);
    openPage({ storage, checkout: checkoutWith(['failed']) }).session.pay(DETAILS);
    await slow.lastCall().answer(402, { payment: checkoutWith(['failed']) });
    expect(slow.shown).toEqual(['disabled form', 'form', 'processing', 'verifying']);
    expect(slow.session.saved.read()?.attempt).toBe(2);
  });

  it('withdraws a number that only its address remembers, and ignores any but the next', async () => {
    const marked = openPage({ markedAttempt: 1 });
    await elapse(0);
    expect([marked.shown, marked.lastCall().path]).toEqual([['verifying'], '/attempts/1/withdraw']);
    expect(openPage({ markedAttempt: 7 }).showing()).toBe('form');
  });

  it.each(['{', '7', '{"attempt":1,"startedAt":0,"request":{}}'])('ignores %s in storage', (garbage) => {
    expect(openPage({ storage: { ...memoryStorage(), getItem: () => garbage } }).showing()).toBe('form');
  });
});
