/// <reference types="applepayjs" />
import { toDecimalString } from '@/lib/domain/money';
import type { CardFormProps } from '@/lib/providers/card-form';
import { APPLE_PAY, sourceOfPaymentToken } from './apple-pay-source';

/** The first that knows mada. */
const API_VERSION = 5;
const VALIDATION_DEADLINE_MS = 15_000;
/** Apple ends the sheet with an error of its own after 30 seconds. */
const VERDICT_DEADLINE_MS = 20_000;

type Checkout = Pick<CardFormProps, 'config' | 'purchase' | 'wallet'>;

export function supportsApplePay(): boolean {
  return (
    'ApplePaySession' in window && ApplePaySession.supportsVersion(API_VERSION) && ApplePaySession.canMakePayments()
  );
}

async function validateMerchant({ config, purchase }: Checkout, validationUrl: string): Promise<unknown> {
  const response = await fetch(`${config.origin}/v1/applepay/initiate`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({
      validation_url: validationUrl,
      display_name: purchase.merchantName,
      domain_name: location.hostname,
      publishable_api_key: config.publishableKey,
    }),
    signal: AbortSignal.timeout(VALIDATION_DEADLINE_MS),
  });
  if (!response.ok) throw new Error(`Moyasar did not validate the merchant: ${response.status}`);
  return response.json();
}

/** The sheet can say only "done" or "failed". If neither is known it just closes, and the page says how things stand. */
async function pay(
  { wallet }: Checkout,
  session: ApplePaySession,
  token: ApplePayJS.ApplePayPaymentToken,
): Promise<void> {
  const source = sourceOfPaymentToken(JSON.stringify(token));
  const isMade = await wallet.pay(APPLE_PAY, async () => ({ kind: 'token', source }));
  const verdict = isMade ? await wallet.verdict(AbortSignal.timeout(VERDICT_DEADLINE_MS)) : 'unknown';
  if (verdict === 'unknown') return session.abort();
  const { STATUS_SUCCESS, STATUS_FAILURE } = ApplePaySession;
  session.completePayment({ status: verdict === 'approved' ? STATUS_SUCCESS : STATUS_FAILURE });
}

/** Call it from a press. `onUnavailable` means that the sheet closed before anything could be paid. */
export function openApplePay(checkout: Checkout, onUnavailable: () => void): void {
  const { amount, currency, merchantName } = checkout.purchase;
  const session = new ApplePaySession(API_VERSION, {
    countryCode: 'SA',
    currencyCode: currency,
    supportedNetworks: ['mada', 'visa', 'masterCard'],
    merchantCapabilities: ['supports3DS', 'supportsCredit', 'supportsDebit'],
    total: { label: merchantName, amount: toDecimalString(amount, currency) },
  });
  session.onvalidatemerchant = ({ validationURL }) =>
    validateMerchant(checkout, validationURL).then(
      (merchantSession) => session.completeMerchantValidation(merchantSession),
      () => {
        onUnavailable();
        session.abort();
      },
    );
  session.onpaymentauthorized = ({ payment }) => pay(checkout, session, payment.token);
  session.begin();
}
