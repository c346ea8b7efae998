import { Hono } from 'hono';
import { apiRoutes } from '@/sandbox/api';
import { decideChallenge, remainderOf } from '@/sandbox/bank';
import type { CallLabels, Misbehaviour } from '@/sandbox/faults';
import { actOutside, type OutsideRequest } from '@/sandbox/outside';
import type { Charge } from '@/sandbox/records';
import { Refusal } from '@/sandbox/refusal';
import { Store } from '@/sandbox/store';
import { Webhooks } from '@/sandbox/webhooks';
import type { ChargeFacts } from '../checker/facts';
import { MARRA_URL, PROVIDER_URL, WEBHOOK_SECRET } from '../names';
import type { Letter, Reply } from '../network';
import { DAY, MINUTE, SECOND } from '../runtime/time';
import type { World } from '../world';
import { type Bank, isPossible } from './bank';
import { signedIn } from './http';

const ACCOUNT = 'shop';
const SOURCES = { pays: 'tok_ok', declines: 'tok_declined', challenges: 'tok_3ds', invalid: 'tok_unheard_of' };

/** The sandbox's API reads and writes Node's own streams. These are as much of them as it uses. */
function ask(app: Hono, letter: Letter): Promise<Reply | null> {
  return new Promise((resolve) => {
    const on = (event: string, listener: (chunk: Buffer) => void) =>
      event !== 'error' && listener(Buffer.from(letter.body ?? ''));
    const outgoing = {
      destroy: () => resolve(null),
      writeHead: (status: number) => ({ end: (text: string) => resolve({ status, text }) }),
    };
    const env = { incoming: { headers: letter.headers, on }, outgoing };
    void Promise.resolve(app.fetch(new Request(PROVIDER_URL + letter.path, letter), env)).then(async (response) => {
      if (!response.headers.has('x-hono-already-sent'))
        resolve({ status: response.status, text: await response.text() });
    });
  });
}

class SandboxBank implements Bank {
  readonly name = 'sandbox';
  readonly account = ACCOUNT;
  readonly credentials = { secretKey: `sk_sandbox_${ACCOUNT}_key`, url: PROVIDER_URL };
  readonly sign = signedIn('sandbox-signature');
  private readonly store = new Store('');
  private readonly app = new Hono();
  private readonly revived = new Set<string>();
  /** By reference: whether its charges take one unit less than was asked. */
  private readonly takesLess = new Map<string, boolean>();

  readonly meddlings: Bank['meddlings'] = {
    dashboard_refund: (reference) => this.outside({ type: 'refund', reference, amount: this.partOf(reference) }),
    dashboard_capture: (reference) => this.outside({ type: 'capture', reference }),
    dashboard_void: (reference) => this.store.held(reference) > 0 && this.outside({ type: 'void', reference }),
    refund_returned: (reference) => this.outside({ type: 'refund_fails', reference }),
    reversal: (reference) => this.outside({ type: 'reversal', reference }),
    dispute: (reference) => {
      const { random, provider } = this.world;
      const type = random.pick(['dispute_won', 'dispute_lost'] as const);
      provider.later(random.duration(SECOND, 2 * DAY), () => this.outside({ type, reference }));
      return this.outside({ type: 'dispute', reference });
    },
    late_money: (reference) => {
      const { random } = this.world;
      const { id, bankReference } = random.pick(this.charges(reference)) ?? {};
      // A hold that was released may yet be charged, but it does not come back as a hold.
      const type = bankReference || random.chance(0.5) ? 'late_charge' : 'late_hold';
      const isRevived = this.outside({ type, reference, id });
      if (isRevived) this.revived.add(id);
      return isRevived;
    },
  };

  constructor(private readonly world: World) {
    const { store } = this;
    const stopped = new AbortController().signal;
    const faults = { take: (call: CallLabels) => this.misbehaviourAt(call) } as never;
    const courier = { mayReach: () => true, deliver: async (_: unknown, body: string) => world.provider.notify(body) };
    const webhooks = new Webhooks(store, faults, courier as never, stopped);
    webhooks.register({ account: ACCOUNT, url: MARRA_URL, secret: WEBHOOK_SECRET });
    this.app.route('/v1', apiRoutes({ store, faults, webhooks, publicUrl: PROVIDER_URL, stopped }));
    this.app.onError((error, c) => {
      if (error instanceof Refusal) return c.json(error.body, error.status);
      throw error;
    });
  }

  serve(letter: Letter) {
    if (letter.path !== '/v1/charges') return ask(this.app, letter);
    const asked = JSON.parse(letter.body ?? '');
    const takesLess = this.takesLess.get(asked.reference) ?? this.world.faults.strikes('wrong_amount');
    this.takesLess.set(asked.reference, takesLess);
    return ask(
      this.app,
      takesLess ? { ...letter, body: JSON.stringify({ ...asked, amount: asked.amount - 1 }) } : letter,
    );
  }

  tokenize: Bank['tokenize'] = (card) => SOURCES[card];

  decideChallenge: Bank['decideChallenge'] = (action, isPassed) => {
    const charge = this.store.chargeByChallenge((action.type === 'redirect' && action.url.split('/').at(-1)) || '');
    if (charge) decideChallenge(this.store, charge, isPassed ? 'approve' : 'fail');
  };

  chargesOf(reference: string): ChargeFacts[] {
    return this.charges(reference).map(({ id, externalId = '', amount, status, bankReference }) => ({
      attemptId: externalId,
      amount,
      wasApproved: bankReference !== undefined,
      isHeld: status === 'authorized',
      wentBackOnNo: this.revived.has(id),
      movements: this.store.movements.list(reference).filter(({ charge }) => charge === id),
      lostInDisputes: this.store.disputes
        .list(reference)
        .reduce((sum, one) => (one.charge === id && one.status === 'lost' ? sum + one.amount : sum), 0),
      refundsAsked: this.store.operationsOf(reference).flatMap((one) => {
        const isAsked = one.kind === 'refund' && one.charge === id && !one.key.startsWith('outside_');
        return isAsked && one.status === 'succeeded' ? one.amount : [];
      }),
    }));
  }

  private charges(reference: string): Charge[] {
    return this.store.operationsOf(reference).filter((operation) => operation.kind === 'charge');
  }

  private partOf(reference: string): number {
    const charge = this.charges(reference).at(-1);
    return this.world.random.between(1, Math.max(1, charge ? remainderOf(charge) : 0));
  }

  private outside(request: OutsideRequest): boolean {
    return isPossible(Refusal, () => actOutside(this.store, request));
  }

  private misbehaviourAt({ call, kind, reference }: CallLabels): Misbehaviour | undefined {
    const { faults, random, provider } = this.world;
    if (call !== 'send') return undefined;
    if (faults.strikes('provider_slow')) return { type: 'delay_before', ms: random.duration(100, 10 * MINUTE) };
    if (faults.strikes('provider_denied')) return { type: 'not_found', ms: random.duration(100, 10 * MINUTE) };
    if (faults.strikes('provider_error')) return { type: 'error_after' };
    if (kind !== 'charge' && faults.strikes('follow_up_refused')) return { type: 'declined' };
    if (kind !== 'refund' || !faults.strikes('refund_pending')) return undefined;
    provider.later(random.duration(SECOND, 2 * DAY), () => {
      const type = random.chance(0.8) ? 'refund_succeeds' : 'refund_fails';
      const pending = this.store
        .operationsOf(reference)
        .filter((one) => 'status' in one && one.status === 'processing');
      for (const { id } of pending) this.outside({ type, reference, id });
    });
    return { type: 'pending' };
  }
}

export const sandboxBank = (world: World): Bank => new SandboxBank(world);
