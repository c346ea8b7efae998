import { ATTEMPT, CARDS, expect, fillCard, PAID, payButton, test } from '@/e2e/browser/checkout/fixtures';
import type { FaultProxy } from '@/e2e/support/fault-proxy';
import { type SandboxControl, sandboxControl } from '@/e2e/support/sandbox-control';
import { reportTimes } from './support/report';

const PAYMENTS = 20;
const CHARGE = { method: 'POST', path: '/v1/charges' };

type Hops = { browser: FaultProxy; provider: FaultProxy; sandbox: SandboxControl };

const FAULTS: [name: string, card: string, strike: (hops: Hops) => unknown][] = [
  ['Nothing is lost', CARDS.good, () => {}],
  ['The reply to the browser is cut', CARDS.good, ({ browser }) => browser.cutReply(ATTEMPT)],
  ['The reply to the browser never comes', CARDS.good, ({ browser }) => browser.holdReply(ATTEMPT)],
  ['The provider’s reply is cut', CARDS.good, ({ provider }) => provider.cutReply(CHARGE)],
  ['The provider’s reply never comes', CARDS.good, ({ sandbox }) => sandbox.addFault({ type: 'delay_after' })],
  ['The provider’s reply is cut, and it hides the charge for 1 s', CARDS.replyLost, () => {}],
];

/** Runs in the page, so that the time is the customer's and not the test runner's. */
function pressPayAndTime(paid: string): Promise<number> {
  return new Promise((resolve) => {
    const pressedAt = performance.now();
    new MutationObserver(() => {
      if (document.querySelector('h1')?.textContent === paid) resolve(performance.now() - pressedAt);
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
    document.querySelector<HTMLElement>('button[type=submit]')?.click();
  });
}

for (const [name, card, strike] of FAULTS) {
  test(name, async ({ page, order, network, stack }) => {
    test.setTimeout(120_000);
    const timesMs: number[] = [];
    for (let round = 0; round < PAYMENTS; round++) {
      // Ordinary traffic goes on between. A provider that answered no send at all would be taken for down.
      await stack.createPayment({ amount: 100, currency: 'SAR', source: 'tok_ok' });
      const payment = await order();
      await page.goto(payment.url);
      await fillCard(page, card);
      await expect(payButton(page)).toBeEnabled();
      await strike({ browser: network, provider: stack.providerProxy, sandbox: sandboxControl(stack.sandboxUrl) });
      timesMs.push(await page.evaluate(pressPayAndTime, PAID));
      network.reset();
      stack.providerProxy.reset();
      await payment.expectCharges(1);
    }
    reportTimes(`From Pay to "paid". ${name}`, timesMs);
  });
}
