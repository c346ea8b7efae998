import { expect, onTestFinished, test } from 'vitest';
import { startMoyasar } from '@/e2e/stand-ins/moyasar/stand-in';
import { endAttempt, fetchAction } from '@/lib/payments/attempts';
import { startApi } from './api.fixtures';
import * as timeline from './payments/[id]/timeline/route';

const CUSTOMER = { actor: 'customer', requestId: null } as const;

test("where an attempt is closed by withholding its step, the provider's id comes only with that step", async () => {
  const standIn = await startMoyasar();
  const t = await startApi({ '/api/v1/payments/:id/timeline': timeline }, { standIn });
  onTestFinished(t.stop);
  async function isNamed({ id, reference }) {
    const replies = await Promise.all(
      [`/payments/${id}/timeline`, '/payments', '/events'].map((path) => t.call('GET', path)),
    );
    expect(replies.map(({ status }) => status)).toEqual([200, 200, 200]);
    return JSON.stringify(replies.map(({ body }) => body)).includes(standIn.paymentFor(reference).id);
  }
  const source = await standIn.source('pays');
  const [abandoned, continued] = [await t.create({ source }), await t.create({ source })];
  expect([await isNamed(abandoned), await isNamed(continued)]).toEqual([false, false]);

  await endAttempt(t.engine, abandoned, { type: 'abandon', number: 1 }, CUSTOMER);
  await fetchAction(t.engine, continued, 1, CUSTOMER);
  expect([await isNamed(abandoned), await isNamed(continued)]).toEqual([false, true]);
});
