import { afterAll, expect, test, vi } from 'vitest';
import { groupReference } from '@/lib/domain/reference';
import { startTestEngine } from '@/lib/payments/engine.fixtures';
import { lookUp } from '@/lib/support/lookup';
import { marra as marraWith } from './cli.fixtures';
import { marra } from './marra.fixtures';

const t = await startTestEngine();
afterAll(() => t.stop());
const customer = { email: 'sara@example.com' };
const paid = await t.create({ source: 'tok_ok', order_id: 'A-1\u001b[2J', customer });
const open = await t.create({ customer });
await vi.waitUntil(async () => (await t.load(paid)).status === 'succeeded', { timeout: 60_000 });

test('a reference in its groups gives the verdict, and a merchant’s text cannot steer the terminal', async () => {
  const { code, output } = await marra(t, 'lookup', ...groupReference(paid.reference).split(' '));
  expect(output).toMatch(/Did money move\? Yes\. SAR\s10\.00 was taken, once\./);
  expect(output).toContain('Order id: A-1[2J');
  expect(output).not.toContain(paid.token);
  expect(code).toBe(0);
});

test('several matches are listed as JSON, each with its verdict in the language asked for', async () => {
  const { code, output } = await marra(t, 'lookup', customer.email, '--json', '--locale', 'ar');
  expect(JSON.parse(output)).toMatchObject({
    result: 'several',
    payments: [
      { id: open.id, answer: 'لا', detail: expect.stringContaining('لم يُخصم') },
      { id: paid.id, answer: 'نعم', detail: expect.stringMatching(/10\.00.*مرة واحدة/) },
    ],
  });
  expect(code).toBe(3);
});

test('a mistyped reference finds none, and offers what is near', async () => {
  const { code, output } = await marra(t, 'lookup', paid.reference.slice(0, -1), '--json');
  expect(JSON.parse(output)).toMatchObject({
    result: 'none',
    reason: 'too_short',
    payments: [],
    near: [{ id: paid.id }],
  });
  expect(code).toBe(1);
});

test('a card number is refused and not repeated', async () => {
  const answer = await lookUp(t.engine, '4242 4242 4242 4242', 'en');
  expect(answer).toMatchObject({ result: 'refused', reason: 'card_number' });
  expect(JSON.stringify(answer)).not.toContain('4242');
});

test('an installation that cannot be read does not pass for one without the payment', async () => {
  const { code, stdout } = await marraWith({ DATABASE_URL: 'not an address' }, ['lookup', paid.reference, '--json']);
  expect([code, JSON.parse(stdout).result]).toEqual([2, 'failed']);
});
