import { onTestFinished } from 'vitest';
import { CARDS, walletToken } from '@/e2e/stand-ins/moyasar/cards';
import type { Readings } from '@/e2e/stand-ins/moyasar/gateway';
import { startMoyasar } from '@/e2e/stand-ins/moyasar/stand-in';
import { auditAccount } from '@/lib/books/audit';
import { hint } from '@/lib/books/books.fixtures';
import { HOUR_MS } from '@/lib/domain/limits';
import type { Payment } from '@/lib/domain/payment';
import { beginAttempt, fetchAction } from '@/lib/payments/attempts';
import { keyed, startTestEngine } from '@/lib/payments/engine.fixtures';
import { APPLE_PAY, sourceOfPaymentToken } from './card-form/apple-pay-source';

export const CUSTOMER = { actor: 'customer', requestId: null } as const;

/** An engine on Moyasar's stand-in, for one test. */
export async function engineAtMoyasar(readings: Partial<Readings> = {}, account = {}) {
  const standIn = await startMoyasar(readings);
  const credentials = (url: string) => ({ ...standIn.credentials(url), ...account });
  const t = await startTestEngine({ standIn: { ...standIn, credentials } });
  onTestFinished(t.stop);
  const takeAction = async (payment: Payment) => (await fetchAction(t.engine, payment, 1, CUSTOMER)).action;

  return {
    ...t,
    standIn,
    takeAction,
    /** Through 3-D Secure, to whatever the bank says. */
    async pay(request = {}, card = CARDS.mada) {
      const payment = await t.create({ source: standIn.gateway.tokenize(card), ...request });
      const action = await takeAction(payment);
      if (action) await standIn.decideChallenge(action, 'pass');
      await hint(t, payment);
      return t.load(payment);
    },
    async payByWallet() {
      const source = sourceOfPaymentToken(JSON.stringify(walletToken(CARDS.mada)));
      const payment = await t.create();
      await beginAttempt(t.engine, payment, { attempt: 1, source, method: APPLE_PAY }, keyed());
      return t.load(payment);
    },
    /** Late enough that nothing is too new to judge. */
    async audit() {
      await t.workAfter(HOUR_MS);
      return auditAccount(t.engine, t.providerAccountId, { since: new Date(0) });
    },
  };
}
