import { type RefObject, useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { parseEmail } from '@/lib/checkout/email';
import { awaitVerdict } from '@/lib/checkout/verdict';
import type { CardFormHandle, FieldErrors, Tokenized, WalletCheckout } from '@/lib/providers/card-form';
import { usePage } from './context';

export const EMAIL_ID = 'email';

export interface Pay {
  card: RefObject<CardFormHandle | null>;
  email: RefObject<HTMLInputElement | null>;
  summary: RefObject<HTMLDivElement | null>;
  errors: FieldErrors;
  /** The card is on its way to the provider, or did not get there. No intent exists yet. */
  tokenizing: 'no' | 'running' | 'unreachable';
  submit(): Promise<void>;
  wallet: WalletCheckout;
  /** Drops the errors that typing has put right. It adds none. */
  recheck(): void;
}

/** From the press of Pay to the intent: check the boxes, get the provider's token, hand it to the session. */
export function usePay(ready: boolean): Pay {
  const { t, locale, session } = usePage();
  const card = useRef<CardFormHandle>(null);
  const email = useRef<HTMLInputElement>(null);
  const summary = useRef<HTMLDivElement>(null);
  const [errors, setErrors] = useState<FieldErrors>({});
  const [tokenizing, setTokenizing] = useState<Pay['tokenizing']>('no');
  const now = (): Date => new Date(session.serverNow());

  const cardErrors = (): FieldErrors => card.current?.validate(now()) ?? {};

  function readEmail(): { errors: FieldErrors; email?: string } {
    const parsed = parseEmail(email.current?.value ?? '');
    if ('error' in parsed) return { errors: { [EMAIL_ID]: t(`form.${parsed.error}`) } };
    return { errors: {}, email: parsed.email };
  }

  function report(found: FieldErrors): void {
    flushSync(() => setErrors(found));
    summary.current?.focus();
  }

  function mayPay(ofCard: FieldErrors): boolean {
    if (!ready || tokenizing === 'running') return false;
    const found = { ...ofCard, ...readEmail().errors };
    report(found);
    return Object.keys(found).length === 0;
  }

  async function pay(method: string | undefined, tokenize: () => Promise<Tokenized>): Promise<boolean> {
    const checkedEmail = readEmail().email;
    setTokenizing('running');
    const result = await tokenize();
    const made = result.kind === 'token' && session.pay({ source: result.source, method, email: checkedEmail, locale });
    if (result.kind === 'invalid') report(result.errors);
    setTokenizing(result.kind === 'unreachable' ? 'unreachable' : 'no');
    return made;
  }

  async function submit(): Promise<void> {
    const form = card.current;
    if (form && mayPay(cardErrors())) await pay(undefined, () => form.tokenize(now()));
  }

  function recheck(): void {
    const remaining = { ...cardErrors(), ...readEmail().errors };
    setErrors((shown) => Object.fromEntries(Object.entries(remaining).filter(([id]) => id in shown)));
  }

  // biome-ignore lint/correctness/useExhaustiveDependencies: the errors on show are worded again in a new language.
  useEffect(recheck, [locale]);

  const wallet: WalletCheckout = { mayPay: () => mayPay({}), pay, verdict: (signal) => awaitVerdict(session, signal) };
  return { card, email, summary, errors, tokenizing, submit, recheck, wallet };
}
