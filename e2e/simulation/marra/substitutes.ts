import type { Risk } from '@/lib/payments/risk/risk';
import type { HttpReply, HttpRequest, NoReply } from '@/lib/providers/transport';
import { ACCOUNT_ID, MERCHANT_ID, WEBHOOK_SECRET } from '../names';
import { world } from '../runtime/globals';
import { SECOND } from '../runtime/time';
import { INJECTED } from './database';

// All that is not Marra's own code in a simulated process. bundle.ts says which export each takes the place of.

export function perProcess<Value>(name: string, create: () => Value): () => Value {
  return () => {
    const { values } = world.scheduler.host;
    if (!values.has(name)) values.set(name, create());
    return values.get(name) as Value;
  };
}

export async function exchange(request: HttpRequest, signal: AbortSignal): Promise<HttpReply | NoReply> {
  const { network, provider, scheduler } = world;
  if (provider.isRefusingConnections) {
    await scheduler.sleep(1);
    return { kind: 'not_sent', reason: 'ECONNREFUSED' };
  }
  const reply = await network.send('provider', provider, request, signal);
  return reply ? { kind: 'reply', ...reply } : { kind: 'unknown', reason: signal.aborted ? 'timeout' : 'ECONNRESET' };
}

export function createRisk(): Risk {
  const unlimited = { enter: async () => 'entered', leave() {}, async count() {} };
  async function ask() {
    if (!world.faults.strikes('risk_check_failed')) return world.random.chance(0.01) ? 'block' : 'allow';
    await world.scheduler.sleep(world.random.duration(1, 2 * SECOND));
    throw INJECTED;
  }
  const limits = { isSpent: () => false, ofMerchant: () => unlimited, ofAddress: () => unlimited };
  return { limits, hooks: { ask }, verdicts: new Map() } as unknown as Risk;
}

/** The account is Marra's alone and its keys are good, so nothing should ever open one. */
export async function openAccountCase(_database: unknown, opened: object) {
  world.checker.report('unexplained', `A case was opened for the account: ${JSON.stringify(opened)}`);
}

export const findKeyHolder = () =>
  world.database.query(() => ({ merchantId: MERCHANT_ID, providerAccountId: ACCOUNT_ID }));

export const webhookSecretsReader = () => () => world.database.query(() => [WEBHOOK_SECRET]);

export const decrypt = (_secret: string, _rowId: string, text: string) => text;

export const checkClaim = (_request: Request, _claim: string, find: () => Promise<unknown>) => find();

export const noteKeyUse = async () => {};

export const recordRequest = () => {};

export const openJournal = () => ({ append() {}, close() {} });
