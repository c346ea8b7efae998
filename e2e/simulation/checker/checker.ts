import { judgeEnding } from './ending';
import {
  type Books,
  ENDED_UNPAID,
  FINAL,
  type Press,
  type ToldEvent,
  type ToldPayment,
  type ToldRefund,
  type Witness,
} from './facts';
import { type Rule, Story } from './story';

export interface Violation {
  rule: Rule;
  message: string;
  reference?: string;
}

interface Asked {
  path: string;
  key: string;
  amount?: number;
}

/** A payment, a refund, or a problem that may hold either. */
type Answer = Partial<ToldPayment & ToldRefund> & {
  code?: string;
  payment_id?: string;
  payment?: ToldPayment & { id: string };
  refund?: ToldRefund;
};

/** Holds everything that anyone is told against what the provider has really done. */
export class Checker {
  /** The first. Whatever follows it may be only its echo. */
  violation: Violation | null = null;
  statements = 0;
  private readonly stories = new Map<string, Story>();
  private readonly references = new Map<string, string>();
  /** What each of the merchant's keys has been said to stand for. */
  private readonly keys = new Map<string, string>();
  private readonly shown = new WeakSet<ToldPayment>();

  constructor(private readonly witness: Witness) {}

  report(rule: Rule, message: string, reference?: string): void {
    this.violation ??= { rule, message, reference };
  }

  heardReply({ path, key, amount }: Asked, status: number, answer: Answer): void {
    if (answer.code === 'idempotency_key_conflict') return;
    const payment = (answer.reference ? answer : answer.payment) as Answer['payment'];
    const refund = (answer.payment_id ? answer : answer.refund) as ToldRefund | undefined;
    if (payment) this.references.set(payment.id, payment.reference);
    const reference = payment?.reference ?? this.references.get(answer.payment_id ?? '');
    if (!reference) return this.report('unexplained', `POST ${path} got ${status} ${answer.code}`);
    const story = this.storyOf(reference);
    if (payment) story.toldPayment(payment);
    if (refund) story.toldRefund(refund);

    const isRefused = status > 402;
    const made = path === '' ? payment : refund;
    // A cancel that has not ended can yet be answered either way.
    const meaning = path.endsWith('/cancel') ? '' : isRefused ? `${answer.code}` : (made?.id ?? 'recorded');
    story.must(
      'key',
      (this.keys.get(key) ?? meaning) === meaning,
      `${key} was ${this.keys.get(key)}, and then ${meaning}`,
    );
    this.keys.set(key, meaning);
    if (isRefused) return;
    const given = path.endsWith('/capture') && status === 200 ? payment?.amount_captured : made?.amount;
    story.must(
      'key',
      !amount || !given || given === amount,
      `${key} asked for ${amount}, and was answered with ${given}`,
    );
    story.must(
      'unexplained',
      fitsStatusCode(path, status, (refund ?? payment)?.status),
      `${key} got the wrong ${status}`,
    );
  }

  heardEvent(event: ToldEvent & { data: { payment: { id: string } } }): void {
    const { id, reference } = event.data.payment;
    this.references.set(id, reference);
    this.storyOf(reference).toldEvent(event);
  }

  /** `pressed` are the attempts that this page's customer has made. */
  sawScreen(checkout: ToldPayment, screen: { kind: string; ready?: boolean }, pressed: Press[]): void {
    const story = this.storyOf(checkout.reference);
    if (!this.shown.has(checkout)) story.toldPayment(checkout);
    this.shown.add(checkout);
    for (const press of pressed) story.presses.add(press);
    // A form that can be used says that nothing they did before has cost them anything.
    if (screen.kind === 'form' && screen.ready) for (const press of pressed) story.givenUp.add(press);
  }

  heardOfWithdrawal(number: number, { reference, status, attempts = [] }: ToldPayment): void {
    const isOver = FINAL.includes(status) || attempts.some((attempt) => attempt.number === number);
    this.storyOf(reference).must('unresolved', isOver, `Attempt ${number} was withdrawn, and could still begin`);
  }

  heardOfAbandonment(number: number, { reference, attempts = [] }: ToldPayment): void {
    const goesOn = attempts.some((attempt) => attempt.number === number && attempt.status === 'requires_action');
    this.storyOf(reference).must('unresolved', !goesOn, `Attempt ${number} was abandoned, and still offers 3-D Secure`);
  }

  sawFailedByHand(reference: string, operationId: string): void {
    this.storyOf(reference).failedByHand.add(operationId);
  }

  heardOfUnsignedWebhook(reply: string): void {
    if (reply.includes('"received":true')) this.report('unsigned_webhook', 'A webhook with the wrong secret was taken');
  }

  /** Gives the number of payments that are left in doubt, on a person's desk. */
  judgeEndings(all: Books[]): number {
    const claimed = new Set<string>();
    for (const { payment } of all) {
      const isLive = payment.order_id && !ENDED_UNPAID.includes(payment.status);
      for (const name of isLive ? [payment.metadata.key, `${payment.order_id}`] : [payment.metadata.key]) {
        if (claimed.has(name)) this.report('charged_twice', `${name} has two payments`, payment.reference);
        claimed.add(name);
      }
    }
    return all.filter((books) => judgeEnding(this.storyOf(books.payment.reference), books)).length;
  }

  private storyOf(reference: string): Story {
    this.statements += 1;
    const story =
      this.stories.get(reference) ??
      new Story(
        () => this.witness.chargesOf(reference),
        (rule, holds, otherwise) => void (holds || this.report(rule, otherwise, reference)),
      );
    this.stories.set(reference, story);
    return story;
  }
}

/** Many a program reads no further than the status code. */
function fitsStatusCode(path: string, code: number, status = ''): boolean {
  if (code === 202) return true;
  if (path.endsWith('/capture')) return code === 402 || status === 'succeeded';
  if (path.endsWith('/cancel')) return code === 402 ? status === 'authorized' : ENDED_UNPAID.includes(status);
  if (path.endsWith('/refunds')) return status === (code === 402 ? 'failed' : 'succeeded');
  return code === 402 ? ENDED_UNPAID.includes(status) : status !== 'failed';
}
