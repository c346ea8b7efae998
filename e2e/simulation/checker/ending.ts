import { type Books, belies, type ChargeFacts, FINAL, refundedBy, takenBy, total, UNRESOLVED } from './facts';
import type { Story } from './story';

// What must be so of a payment once the faults have stopped and Marra has had its time.

const INTO_BALANCE = ['charge', 'refund_failure', 'dispute_return'];
const OUT_OF_BALANCE = ['refund', 'reversal', 'dispute'];

/** Says whether the payment is left on a person's desk with an outcome that Marra could not learn. */
export function judgeEnding(story: Story, books: Books): boolean {
  const charges = story.charges();
  story.toldPayment(books.payment, charges);
  movedOnce(story, books, charges);
  keptItsNumber(story, books);
  refundedOnce(story, books, charges);
  const isInDoubt = isResolvedOrOwned(story, books, charges);
  wasNotified(story, books);
  booksAgree(story, books, charges);
  lateMoneyWentBack(story, books, charges);
  return isInDoubt;
}

function movedOnce(story: Story, { payment, operations }: Books, charges: ChargeFacts[]): void {
  const { must } = story;
  const charged = charges.filter(belies);
  must('charged_twice', charged.length <= 1, `${charged.length} charges took or hold money`);
  for (const charge of charges) {
    const takings = charge.movements.filter(({ kind }) => kind === 'charge');
    must('charged_twice', takings.length <= 1 && takenBy(charge) <= payment.amount, 'A charge took too much');
    must('false_refund', refundedBy(charge) <= takenBy(charge), 'More was refunded than was taken');
  }
  for (const { attemptId } of charged) {
    const attempt = payment.attempts.find(({ id }) => id === attemptId);
    must('unexplained', attempt !== undefined, 'Money moved for an attempt that Marra does not have');
    must('false_not_charged', !story.failedAttempts.has(attemptId), 'An attempt that was called failed took money');
    const key = operations.find(({ id }) => id === attemptId)?.idempotencyKey;
    const wasGivenUp = [...story.givenUp].some((press) => press.attempt === attempt?.number || press.key === key);
    must('false_not_charged', !wasGivenUp, 'A page offered its form again after an attempt that took money');
  }
  for (const { id, status } of payment.attempts) {
    must('final_changed', status === 'failed' || !story.failedAttempts.has(id), `A failed attempt is ${status}`);
  }
  for (const { id, status } of payment.refunds) {
    must('final_changed', status === 'failed' || !story.failedRefunds.has(id), `A failed refund is ${status}`);
  }
}

/** A page follows its attempt by number, so a request that ran under another would run unwatched. */
function keptItsNumber({ must, presses }: Story, { payment, operations }: Books): void {
  for (const { attempt: asked, key } of presses) {
    const made = operations.find(({ idempotencyKey }) => idempotencyKey === key);
    const given = payment.attempts.find(({ id }) => id === made?.id)?.number ?? asked;
    must('key', given === asked, `A request for attempt ${asked} became attempt ${given}`);
  }
}

/** Each refund that the provider made for Marra has its own request, which nobody was told had failed. */
function refundedOnce({ must, failedByHand }: Story, { operations }: Books, charges: ChargeFacts[]): void {
  const sent = operations.filter(({ kind, sends }) => kind === 'refund' && sends > 0);
  const keys = sent.flatMap(({ idempotencyKey }) => idempotencyKey ?? []);
  must('key', new Set(keys).size === keys.length, 'One key made two refunds');
  const unmatched = sent.filter(({ id, status }) => status !== 'failed' || failedByHand.has(id));
  for (const amount of charges.flatMap(({ refundsAsked }) => refundsAsked)) {
    const place = unmatched.findIndex((refund) => refund.amount === amount);
    must('false_refund', place >= 0, `A refund of ${amount} was paid out twice, or was called failed`);
    unmatched.splice(place, 1);
  }
}

function isResolvedOrOwned({ must }: Story, { payment, operations, cases }: Books, charges: ChargeFacts[]): boolean {
  const unresolved = operations.filter(({ status }) => UNRESOLVED.includes(status));
  for (const { id, kind } of unresolved) {
    const isOwned = cases.some(({ operationId, owner, resolvedAt }) => operationId === id && owner && !resolvedAt);
    must('unresolved', isOwned, `A ${kind} is unresolved, and on nobody's desk`);
    const isOtherAmount = charges.some(({ attemptId, amount }) => attemptId === id && amount !== payment.amount);
    must('unresolved', kind !== 'charge' || isOtherAmount, 'A charge is unresolved, though it could be closed');
  }
  must('unresolved', FINAL.includes(payment.status) || unresolved.length > 0, `The payment is ${payment.status}`);
  return unresolved.length > 0;
}

/** Money that may belong to an operation in doubt is not booked while a person has its case. */
function kindsAwaited({ operations }: Books): string[] {
  const isAwaited = (kind: string) => operations.some((one) => one.kind === kind && UNRESOLVED.includes(one.status));
  if (isAwaited('charge') || isAwaited('capture')) return [...INTO_BALANCE, ...OUT_OF_BALANCE];
  return isAwaited('refund') ? ['refund', 'refund_failure'] : [];
}

function booksAgree({ must }: Story, books: Books, charges: ChargeFacts[]): void {
  const { payment, transfers } = books;
  const awaited = kindsAwaited(books);
  const agrees = (kind: string, ours: number, theirs: number) =>
    ours === theirs || (ours < theirs && awaited.includes(kind));
  const movements = charges.flatMap((charge) => charge.movements);
  for (const kind of [...INTO_BALANCE, ...OUT_OF_BALANCE]) {
    const side = INTO_BALANCE.includes(kind) ? 'debit' : 'credit';
    const rightWayRound = transfers.filter((transfer) => transfer[side] === 'provider_balance');
    const [booked, moved] = [total(rightWayRound, kind), total(movements, kind)];
    must('ledger', agrees(kind, booked, moved), `The ledger has ${booked} as "${kind}", and the provider ${moved}`);
  }

  const paid = payment.attempts.find(({ status }) => payment.status === 'succeeded' && status !== 'failed');
  const own = charges.filter(({ attemptId }) => attemptId === paid?.id).flatMap((charge) => charge.movements);
  const succeeded = payment.refunds.reduce((sum, { status, amount }) => sum + (status === 'succeeded' ? amount : 0), 0);
  const refunded = total(own, 'refund') - total(own, 'refund_failure');
  const amounts: [string, number, number][] = [
    ['charge', payment.amount_captured, total(own, 'charge')],
    ['refund', payment.amount_refunded, refunded],
    ['refund', succeeded, refunded],
    ['reversal', payment.amount_reversed, total(own, 'reversal')],
    ['dispute', payment.amount_disputed, total(own, 'dispute') - total(own, 'dispute_return')],
  ];
  for (const [kind, ours, moved] of amounts) {
    must('ledger', agrees(kind, ours, moved), `The payment has ${ours} as "${kind}", and the provider ${moved}`);
  }
}

function lateMoneyWentBack({ must }: Story, { payment, cases, operations }: Books, charges: ChargeFacts[]): void {
  for (const charge of charges) {
    const { attemptId, movements, isHeld } = charge;
    const attempt = payment.attempts.find(({ id }) => id === attemptId);
    const isPaid = payment.status === 'succeeded' && attempt?.status !== 'failed';
    const isAwaited = !FINAL.includes(payment.status) && attempt?.status !== 'failed';
    const kept = takenBy(charge) - refundedBy(charge) - total(movements, 'reversal');
    if (isPaid || isAwaited || (kept === 0 && !isHeld)) continue;
    // Marra must have tried, and if the provider would not have it, a person must have been told.
    const hasTried = operations.some(
      ({ kind, chargeId }) => chargeId === attemptId && kind === (isHeld ? 'void' : 'refund'),
    );
    const hasCase = cases.some(({ kind, operationId }) => kind === 'late_money' && operationId === attemptId);
    const hasOtherCase = cases.some(({ kind }) => kind !== 'late_money');
    must('late_money_kept', hasTried && hasCase && hasOtherCase, `Attempt ${attempt?.number} keeps late money`);
  }
}

function wasNotified({ must, events }: Story, { payment }: Books): void {
  const all = [...events.values()];
  const count = (name: string, about?: string) =>
    all.filter(
      ({ type, data }) =>
        (data.notice?.kind ?? type) === name && (!about || data.refund?.id === about || data.attempt?.id === about),
    ).length;
  const once = (name: string, about?: string) =>
    must('not_notified', count(name, about) === 1, `"${name}" was sent ${count(name, about)} times`);

  if (FINAL.includes(payment.status)) once(`payment.${payment.status}`);
  if (payment.status === 'succeeded') once('receipt');
  else if (FINAL.includes(payment.status) && payment.attempts.some(({ method }) => method)) once('ended');
  for (const { id, status } of payment.refunds) {
    if (!UNRESOLVED.includes(status)) once(`refund.${status}`, id);
    if (status === 'succeeded') once('refund', id);
  }
  for (const { id, late_money } of payment.attempts) {
    if (late_money) must('not_notified', count('late_money', id) > 0, 'The customer was not told of late money');
  }
}
