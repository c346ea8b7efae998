import type { Ref } from 'react';
import type { Locale } from '@/lib/domain/locale';
import type { Currency } from '@/lib/domain/money';
import type { CheckoutTranslator } from '@/lib/i18n/messages/checkout';

/** Messages in the customer's language, by the id of the element that each is about. */
export type FieldErrors = Record<string, string>;

/** None of these moves money, so any of them may be followed by another try. */
export type Tokenized =
  { kind: 'token'; source: string } | { kind: 'invalid'; errors: FieldErrors } | { kind: 'unreachable' };

export interface CardFormHandle {
  /** What is wrong with the card as typed, without asking the provider. `now` is the server's time. */
  validate(now: Date): FieldErrors;
  /** Sends the card straight to the provider. It never throws, and it ends by a deadline of its own. */
  tokenize(now: Date): Promise<Tokenized>;
}

/** Pay is disabled until the form is `ready`. While it is `unavailable`, the page says that nobody can pay. */
export type CardFormState = 'loading' | 'ready' | 'unavailable';

/** What is to be paid, for a form that shows it. The charge itself is always for the server's own amount. */
export interface Purchase {
  /** In ISO 4217 minor units. */
  amount: number;
  currency: Currency;
  capture: 'automatic' | 'manual';
  merchantName: string;
}

export type Verdict = 'approved' | 'failed' | 'unknown';

/** For a wallet's own button, which starts a payment without Pay. */
export interface WalletCheckout {
  /** Ask before opening the wallet's sheet. If the answer is no because of a box on the page, the page says so. */
  mayPay(): boolean;
  /** Makes the intent from the token. True means that it was made, and says nothing yet of its outcome. */
  pay(method: string, tokenize: () => Promise<Tokenized>): Promise<boolean>;
  /** For a sheet that shows the result itself. Ask as soon as `pay` has made the intent. */
  verdict(signal: AbortSignal): Promise<Verdict>;
}

/** A provider's card form has the card's fields only. The page owns the form element, Pay and the error summary. */
export interface CardFormProps {
  /** From the provider's `BrowserSetup`. */
  config: Record<string, string>;
  locale: Locale;
  t: CheckoutTranslator;
  errors: FieldErrors;
  /** It changes only with the language, and `onState` never does. */
  purchase: Purchase;
  onState(state: CardFormState): void;
  wallet: WalletCheckout;
  ref: Ref<CardFormHandle>;
}

/**
 * Takes the customer through a `script` action. It ends when they have passed, failed or left, and only the server
 * can learn which. It throws if the provider's script cannot load.
 */
export type FinishAction = (secret: string, page: Pick<CardFormProps, 'config' | 'locale'>) => Promise<void>;
