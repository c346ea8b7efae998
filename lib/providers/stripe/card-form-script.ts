import type { Stripe } from '@stripe/stripe-js';
import { loadStripe } from '@stripe/stripe-js/pure';
import type { CardFormProps, FinishAction } from '@/lib/providers/card-form';

/** A request for the script that hangs raises no error of its own. */
export const LOAD_DEADLINE_MS = 20_000;

export function within<Result>(deadlineMs: number, work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('Stripe did not answer in time')), deadlineMs);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Fetches Stripe's script from Stripe, which allows no copy of it. Throws if it cannot. */
export async function startStripe({ config, locale }: Pick<CardFormProps, 'config' | 'locale'>): Promise<Stripe> {
  const stripe = await loadStripe(String(config.publishableKey), { locale });
  if (!stripe) throw new Error("Stripe's script runs only in a browser");
  return stripe;
}

export const finishAction: FinishAction = async (clientSecret, page) => {
  const stripe = await within(LOAD_DEADLINE_MS, startStripe(page));
  // It throws if the payment has moved on. That and its result alike are only a prompt to ask the server.
  await stripe.handleNextAction({ clientSecret }).catch(() => {});
};
