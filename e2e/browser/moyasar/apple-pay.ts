import { expect, type Page } from '@playwright/test';
import { walletToken } from '@/e2e/stand-ins/moyasar/cards';

/** Runs in the page. It plays as much of Safari's `ApplePaySession` as a payment needs, with no sheet to see. */
function playApplePay() {
  class Session {
    static STATUS_SUCCESS = 0;
    static STATUS_FAILURE = 1;
    static supportsVersion = () => true;
    static canMakePayments = () => true;
    state = 'new';
    onvalidatemerchant?: (event: { validationURL: string }) => void;

    constructor(
      readonly version: number,
      readonly request: object,
    ) {
      if (!navigator.userActivation.isActive) throw new Error('A session must be made from a press');
      Reflect.set(window, 'sheet', this);
    }
    begin() {
      this.onvalidatemerchant?.({ validationURL: 'https://apple.invalid/startSession' });
    }
    completeMerchantValidation({ domainName }: { domainName: string }) {
      this.state = domainName === location.hostname ? 'validated' : 'aborted';
    }
    completePayment({ status }: { status: number }) {
      this.state = status === Session.STATUS_SUCCESS ? 'success' : 'failure';
    }
    abort() {
      this.state = 'aborted';
    }
  }
  Reflect.set(window, 'ApplePaySession', Session);
}

export const installApplePay = (page: Page) => page.addInitScript(playApplePay);

/** The newest session of a page. */
export function sheetOf(page: Page) {
  const state = () => page.evaluate(() => Reflect.get(window, 'sheet')?.state);
  return {
    state,
    total: () => page.evaluate(() => Reflect.get(window, 'sheet').request.total),
    async authorize(card: string) {
      await expect.poll(state).toBe('validated');
      await page.evaluate((token) => {
        const sheet = Reflect.get(window, 'sheet');
        sheet.state = 'authorized';
        sheet.onpaymentauthorized({ payment: { token } });
      }, walletToken(card));
    },
  };
}
