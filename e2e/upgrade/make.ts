// Keeps a small installation of today's schema in e2e/upgrade/fixtures/, for upgrade.test.ts to open ever after.
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createTestDatabase } from '@/e2e/support/database';
import { dumpDatabase } from '@/e2e/support/dump';
import providePostgres, { testFolder } from '@/e2e/support/postgres';
import type { PaymentResource } from '@/lib/contract/resources';
import { MINUTE_MS } from '@/lib/domain/limits';
import { startReceiver } from '@/lib/notify/webhooks.fixtures';
import { reload, tryChange } from '@/lib/payments/change';
import { chargeIntent } from '@/lib/payments/charge-intent';
import { SECRET } from '@/lib/payments/engine.fixtures';
import { changeAndFollow, follow } from '@/lib/payments/resolve';
import { newSandboxAccount } from '@/lib/providers/sandbox/account';
import { createApiKey, createMerchant } from '@/lib/store/merchants';
import { MIGRATIONS_FOLDER, readMigrations } from '@/lib/store/migrate';
import { MERCHANT_WEBHOOK } from '@/lib/store/queues';
import { createOperator } from '@/lib/support/operators';
import { exhaustJobs } from '@/lib/worker/jobs.fixtures';
import { type Installation, openInstallation } from './installation';

const OPERATOR = { email: 'finance@shop.example', password: 'a password for this fixture' };
const CUSTOMER = { actor: 'customer', requestId: null } as const;

/** What must become of a payment, and what the provider must have moved for it by then. */
export interface Fate {
  status: PaymentResource['status'];
  moved: [kind: string, amount: number][];
}

export interface Manifest {
  madeAt: string;
  apiKey: string;
  operator: typeof OPERATOR;
  endpoint: { id: string; secret: string };
  /** By order id, which with "order " before it is the idempotency key too. */
  orders: Record<string, { request: object; fate: Fate }>;
  said: Awaited<ReturnType<Installation['read']>>;
}

const PAID: Fate = { status: 'succeeded', moved: [['charge', 1000]] };
const paidThen = (kind: string, amount: number): Fate => ({ ...PAID, moved: [...PAID.moved, [kind, amount]] });
const unpaid = (status: Fate['status']): Fate => ({ status, moved: [] });

async function fill({ engine, api, sandbox, workAfter }: Installation, apiKey: string) {
  const orders: Manifest['orders'] = {};
  function create(order: string, fate: Fate, terms: object = {}): Promise<PaymentResource> {
    const body = { amount: 1000, currency: 'SAR', order_id: order, ...terms };
    orders[order] = { request: body, fate };
    return api(apiKey, 'payments', { key: `order ${order}`, body });
  }
  /** Commits an attempt, as a process does just before it calls the provider. */
  async function begin({ id }: PaymentResource, source: string) {
    const charge = chargeIntent(engine, source, 'card', null);
    const action = { type: 'attempt', number: 1, charge, notAfter: null, email: null, locale: null } as const;
    const decision = await tryChange(engine, await reload(engine, id), action, CUSTOMER);
    if (!decision) throw new Error('The attempt lost a race');
    return decision;
  }
  async function pay(payment: PaymentResource, source: string) {
    await follow(engine, await begin(payment, source), CUSTOMER);
  }
  const source = 'tok_ok';

  await create('declined', unpaid('failed'), { source: 'tok_declined' });
  await exhaustJobs(engine, MERCHANT_WEBHOOK);
  await create('expired', unpaid('expired'), { expires_in: 600 });
  await workAfter(11 * MINUTE_MS);

  const customer = { email: 'customer@example.com', phone: '+966500000000' };
  const items = [{ name: 'بُن "خولاني"', quantity: 2, unit_amount: 500 }];
  await create('paid', PAID, { source, customer, items, locale: 'ar', metadata: { note: "it's; here" } });
  await create('open', unpaid('expired'));
  await create('held', unpaid('authorized'), { source, capture: 'manual' });
  await create('challenged', unpaid('failed'), { source: 'tok_3ds' });
  await api(apiKey, 'cancel', { id: (await create('canceled', unpaid('canceled'))).id, key: 'cancel it' });
  const refunded = await create('refunded', paidThen('refund', 300), { source });
  await api(apiKey, 'refunds', { id: refunded.id, key: 'refund some', body: { amount: 300 } });

  const disputed = await create('disputed', paidThen('dispute', 1000), { source });
  await sandbox.outside({ type: 'dispute', reference: disputed.reference });
  const check = { type: 'check', operationId: disputed.attempts[0]?.id ?? '' } as const;
  await changeAndFollow(engine, await reload(engine, disputed.id), check, CUSTOMER);

  await begin(await create('never sent', PAID), source);
  const [replyLost, refundLost] = [
    await create('reply lost', PAID),
    await create('refund lost', paidThen('refund', 400), { source }),
  ];
  for (const { reference } of [replyLost, refundLost]) {
    await sandbox.addFault({ type: 'error_after', reference, call: 'send' });
    await sandbox.addFault({ type: 'error_before', reference, call: 'lookup' });
  }
  await pay(replyLost, source);
  await api(apiKey, 'refunds', { id: refundLost.id, key: 'refund lost', body: { amount: 400 } });
  return orders;
}

const stopPostgres = await providePostgres();
const [database, sandboxFolder] = [await createTestDatabase(), testFolder()];
const installation = await openInstallation(database.url, sandboxFolder, new Date());
const refusing = await startReceiver((response) => response.writeHead(500).end());
try {
  const { engine } = installation;
  const merchant = { name: 'Shop', nameAr: 'المتجر', timeZone: 'Asia/Riyadh', provider: newSandboxAccount() };
  const { merchantId } = await createMerchant(engine.database, SECRET, merchant);
  const apiKey = await createApiKey(engine.database, merchantId, 'sandbox');
  await createOperator({ ...OPERATOR, name: 'Finance', role: 'finance' }, engine.database);
  const endpoint = await engine.endpoints.create(merchantId, { url: refusing.url });
  const orders = await fill(installation, apiKey);
  const said = await installation.read(apiKey);

  const folder = join(import.meta.dirname, 'fixtures', readMigrations(MIGRATIONS_FOLDER).at(-1)?.name ?? '');
  mkdirSync(folder, { recursive: true });
  const manifest = { madeAt: engine.now(), apiKey, operator: OPERATOR, endpoint, orders, said };
  writeFileSync(join(folder, 'manifest.json'), `${JSON.stringify(manifest)}\n`);
  writeFileSync(join(folder, 'database.sql'), await dumpDatabase(database.url));
  copyFileSync(join(sandboxFolder, 'journal.jsonl'), join(folder, 'journal.jsonl'));
  console.log(`Wrote ${folder}`);
} finally {
  refusing.stop();
  await installation.stop();
  await stopPostgres();
}
