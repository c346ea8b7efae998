import { expect, test } from 'vitest';
import { charging, DECLINED, held, paid, UNKNOWN } from '../decide.fixtures';

const refund = (amount: number | null) => ({ type: 'refund', amount }) as const;

test('an unknown refund reserves its amount, and a failed one frees it', () => {
  const unknown = () => paid().do(refund(600)).hears('send', UNKNOWN);
  expect(unknown().do(refund(600)).last.refusal).toBe('amount_too_large');
  expect(unknown().do(refund(null)).operation.amount).toBe(400);
  expect(unknown().hears('lookup', DECLINED).do(refund(1000)).calls).toEqual(['send']);
  expect(unknown().payment).toMatchObject({ status: 'succeeded', amountRefunded: 0 });
});

test('refunds stay within what was captured, not what was held', () => {
  const story = held().do({ type: 'capture', amount: 400 }).hearsYes();
  expect(story.do(refund(401)).last.refusal).toBe('amount_too_large');
  expect(story.do(refund(null)).hearsYes().payment.amountRefunded).toBe(400);
  expect(story.do(refund(null)).last.refusal).toBe('amount_too_large');
  expect(story.transfers.map(({ kind, amount }) => [kind, amount])).toEqual([
    ['charge', 400],
    ['refund', 400],
  ]);
});

test('only taken money can be refunded, and only held money captured', () => {
  expect(charging().do(refund(1)).last.refusal).toBe('payment_not_refundable');
  expect(held().do(refund(1)).last.refusal).toBe('payment_not_refundable');
  expect(paid().do({ type: 'capture', amount: 1 }).last.refusal).toBe('payment_not_capturable');
  expect(held().do({ type: 'capture', amount: 1001 }).last.refusal).toBe('amount_too_large');
});

test('refunds with no ids go one at a time', () => {
  expect(paid({ refundsHaveIds: false }).do(refund(1)).do(refund(1)).last.refusal).toBe('refund_in_progress');
});

test("a capture or a refund that breaks the provider's rule for amounts is refused, not rounded", () => {
  const amounts = { SAR: { min: 100, max: 5000, step: 10 } };
  for (const amount of [90, 405]) {
    expect(held({ amounts }).do({ type: 'capture', amount }).last.refusal).toBe('amount_not_supported');
    expect(paid({ amounts }).do(refund(amount)).last.refusal).toBe('amount_not_supported');
  }
  const story = paid({ amounts }).do(refund(950)).hearsYes();
  expect(story.payment.amountRefunded).toBe(950);
  expect(story.do(refund(null)).last.refusal).toBe('amount_not_supported');
});

test('where there is one refund, a partial one must be final, and only its failure allows another', () => {
  const single = () => paid({ singleRefund: true });
  const final = { ...refund(400), isFinal: true };
  expect(single().do(refund(400)).last).toMatchObject({ refusal: 'refund_must_be_final', calls: [] });
  expect(single().do(refund(1000)).calls).toEqual(['send']);
  expect(single().do(final).do(final).last.refusal).toBe('refund_in_progress');
  expect(single().do(final).hearsYes().do(final).last.refusal).toBe('already_refunded');
  expect(single().do(final).hears('send', DECLINED).do(final).calls).toEqual(['send']);
});
