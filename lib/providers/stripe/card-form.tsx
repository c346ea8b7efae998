import type { Appearance, Stripe, StripeElements, StripeError, StripePaymentElement } from '@stripe/stripe-js';
import { type ReactNode, useEffect, useImperativeHandle, useRef, useState } from 'react';
import type { CardFormProps, CardFormState, Purchase, Tokenized } from '@/lib/providers/card-form';
import styles from './card-form.module.css';
import { LOAD_DEADLINE_MS, startStripe, within } from './card-form-script';

const ELEMENT_ID = 'stripe-card';
/** The customer may be in a wallet's sheet for all of this. */
const SUBMIT_DEADLINE_MS = 600_000;
const TOKEN_DEADLINE_MS = 30_000;

interface Mounted {
  stripe: Stripe;
  elements: StripeElements;
  element: StripePaymentElement;
}

/** Stripe's fields are in its own frame, which our stylesheet does not reach. */
function appearance(): Appearance {
  const style = getComputedStyle(document.documentElement);
  const token = (name: string): string => style.getPropertyValue(`--${name}`).trim();
  return {
    variables: {
      colorPrimary: token('color-accent'),
      colorBackground: token('color-surface'),
      colorText: token('color-text'),
      colorTextSecondary: token('color-muted'),
      colorDanger: token('color-danger'),
      borderRadius: token('radius'),
      fontFamily: 'system-ui, sans-serif',
    },
    rules: {
      '.Label': { fontSize: token('text-small'), fontWeight: '600' },
      '.Input': { borderColor: token('color-field-line'), boxShadow: 'none' },
      '.Input:focus': { borderColor: token('color-focus'), boxShadow: `0 0 0 1px ${token('color-focus')}` },
    },
  };
}

function mount(stripe: Stripe, { amount, currency, capture, merchantName }: Purchase): Mounted {
  // These must be what the server gives the PaymentIntent, or Stripe refuses the token.
  const elements = stripe.elements({
    mode: 'payment',
    amount,
    currency: currency.toLowerCase(),
    captureMethod: capture,
    allowedPaymentMethodTypes: ['card'],
    appearance: appearance(),
  });
  const element = elements.create('payment', {
    layout: 'tabs',
    business: { name: merchantName },
    wallets: { applePay: 'auto', googlePay: 'auto', link: 'never' },
  });
  element.mount(`#${ELEMENT_ID}`);
  return { stripe, elements, element };
}

function refusalOf({ type, message }: StripeError): Tokenized {
  // Only these two kinds have a message that is written for the customer, in the page's language.
  const isTheirs = type === 'validation_error' || type === 'card_error';
  return isTheirs && message ? { kind: 'invalid', errors: { [ELEMENT_ID]: message } } : { kind: 'unreachable' };
}

async function tokenize({ stripe, elements }: Mounted): Promise<Tokenized> {
  try {
    // Nothing may be awaited before this: a browser opens a wallet's sheet only in the press of Pay itself.
    const submitted = await within(SUBMIT_DEADLINE_MS, elements.submit());
    if (submitted.error) return refusalOf(submitted.error);
    const result = await within(TOKEN_DEADLINE_MS, stripe.createConfirmationToken({ elements }));
    return result.error ? refusalOf(result.error) : { kind: 'token', source: result.confirmationToken.id };
  } catch {
    return { kind: 'unreachable' };
  }
}

export function StripeCardForm({ config, locale, purchase, onState, ref }: CardFormProps): ReactNode {
  const mounted = useRef<Mounted>(null);
  const [state, setState] = useState<CardFormState>('loading');
  useEffect(() => onState(state), [onState, state]);

  useEffect(() => {
    let isWanted = true;
    const timer = setTimeout(() => setState('unavailable'), LOAD_DEADLINE_MS);
    const settle = (reached: CardFormState): void => {
      clearTimeout(timer);
      setState(reached);
    };
    startStripe({ config, locale })
      .then((stripe) => {
        if (!isWanted) return;
        mounted.current = mount(stripe, purchase);
        mounted.current.element.on('ready', () => settle('ready')).on('loaderror', () => settle('unavailable'));
      })
      .catch(() => settle('unavailable'));
    return () => {
      isWanted = false;
      clearTimeout(timer);
      mounted.current?.element.destroy();
      mounted.current = null;
    };
  }, [config, locale, purchase]);

  useImperativeHandle(ref, () => ({
    // Stripe checks its own fields, when they are submitted.
    validate: () => ({}),
    tokenize: async () => (mounted.current ? tokenize(mounted.current) : { kind: 'unreachable' }),
  }));

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only passes on the focus that the error summary gives it.
    <div
      id={ELEMENT_ID}
      className={styles.element}
      data-state={state}
      aria-busy={state === 'loading'}
      tabIndex={-1}
      onFocus={({ target, currentTarget }) => target === currentTarget && mounted.current?.element.focus()}
    />
  );
}
