import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { type RiskDecision, type RiskHookRequest, riskHookAnswer } from '@/lib/contract/risk-hook';
import { nextAttempt, type Payment } from '@/lib/domain/payment';
import { newSigningSecret } from '@/lib/notify/endpoints';
import { askWebhook } from '@/lib/notify/post-webhook';
import { decrypt, encrypt } from '@/lib/platform/encryption';
import type { Settings } from '@/lib/platform/settings';
import type { Database } from '@/lib/store/database';

/** For the whole exchange, from looking up the name to the reply's last byte. A customer is waiting. */
const DEADLINE_MS = 2_000;
const MAX_CACHED = 10_000;
/** How long a changed hook takes to reach every process. */
const CACHE_MS = 2_000;

/** A charge that is about to be sent. */
export interface Applicant {
  payment: Payment;
  method: string;
  /** The customer's, if the attempt came from a browser and the address can be believed. */
  address: string | null;
}

export interface RiskHook {
  url: string;
  secret: string;
}

function questionAbout({ payment, method, address }: Applicant): object {
  // A payment that comes with its source is not stored yet, and a resend of its request drafts another.
  const isStored = payment.version > 0;
  return {
    merchant_id: payment.merchantId,
    payment_id: isStored ? payment.id : null,
    reference: isStored ? payment.reference : null,
    order_id: payment.orderId,
    amount: payment.amount,
    currency: payment.currency,
    attempt: nextAttempt(payment),
    method,
    customer: { email: payment.customerEmail, phone: payment.customerPhone, address },
    metadata: payment.metadata,
  };
}

/** Merchants' own risk systems. */
export class RiskHooks {
  private readonly cache = new LRUCache<string, { hook: RiskHook | null }>({
    max: MAX_CACHED,
    ttl: CACHE_MS,
    // A change to the hook must not fail the charges that are waiting to read it.
    ignoreFetchAbort: true,
    fetchMethod: async (merchantId) => ({ hook: await this.find(merchantId) }),
  });

  constructor(
    private readonly database: Database,
    private readonly settings: Pick<Settings, 'secret' | 'mode'>,
  ) {}

  /** Throws unless there is no hook, or it gave one of its two answers. `request` names the request that asks. */
  async ask(applicant: Applicant, request: string): Promise<RiskDecision> {
    const { hook } = await this.cache.forceFetch(applicant.payment.merchantId);
    if (!hook) return 'allow';

    const destination = { url: hook.url, secrets: [hook.secret], isPublicOnly: this.settings.mode === 'live' };
    const id = `risk_${hash('sha256', request).slice(0, 32)}`;
    const message = { id, type: 'risk.check', timestamp: new Date().toISOString(), data: questionAbout(applicant) };
    const reply = await askWebhook(destination, message, AbortSignal.timeout(DEADLINE_MS));
    if (reply.failure !== null) throw new Error(`The risk hook failed: ${reply.failure}`);
    const answer = riskHookAnswer.safeParse(JSON.parse(reply.body));
    if (!answer.success) throw new Error('The risk hook answered neither allow nor block');
    return answer.data.decision;
  }

  async find(merchantId: string): Promise<RiskHook | null> {
    const row = await this.database.prisma.riskHook.findUnique({ where: { merchantId } });
    return row && JSON.parse(decrypt(this.settings.secret, merchantId, row.target));
  }

  async save(merchantId: string, { url, secret }: RiskHookRequest): Promise<RiskHook> {
    const hook = { url, secret: secret ?? (await this.find(merchantId))?.secret ?? newSigningSecret() };
    const target = encrypt(this.settings.secret, merchantId, JSON.stringify(hook));
    await this.database.prisma.riskHook.upsert({
      where: { merchantId },
      create: { merchantId, target },
      update: { target },
    });
    this.cache.delete(merchantId);
    return hook;
  }

  async delete(merchantId: string): Promise<void> {
    await this.database.prisma.riskHook.deleteMany({ where: { merchantId } });
    this.cache.delete(merchantId);
  }
}
