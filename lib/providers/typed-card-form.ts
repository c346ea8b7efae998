import { type RefObject, useEffect, useImperativeHandle, useRef } from 'react';
import { type CardFieldsHandle, cardInputId } from '@/lib/ui/card/fields';
import { type Card, type CardField, type NameRule, parseCard } from '@/lib/ui/card/parse';
import type { CardFormProps, FieldErrors, Tokenized } from './card-form';

const TOKENIZE_DEADLINE_MS = 15_000;

/** Gives the provider's token, or the boxes that it refused. No boxes, or a throw, means that it did not answer. */
export type RequestToken = (card: Card, signal: AbortSignal) => Promise<string | CardField[]>;

/** For a provider that tokenizes, over HTTP, a card typed into our own boxes. The result is `CardFields`' ref. */
export function useTypedCard(
  { t, onState, ref }: CardFormProps,
  requestToken: RequestToken,
  nameRule?: NameRule,
): RefObject<CardFieldsHandle | null> {
  const fields = useRef<CardFieldsHandle>(null);
  useEffect(() => onState('ready'), [onState]);

  function read(now: Date): { card: Card | null; errors: FieldErrors } {
    const parsed = parseCard(fields.current?.read() ?? { number: '', expiry: '', cvc: '', name: '' }, now, nameRule);
    if ('card' in parsed) return { card: parsed.card, errors: {} };
    const messages = parsed.errors.map(([field, error]) => [cardInputId(field), t(`card.errors.${error}`)]);
    return { card: null, errors: Object.fromEntries(messages) };
  }

  async function tokenize(now: Date): Promise<Tokenized> {
    const { card, errors } = read(now);
    if (!card) return { kind: 'invalid', errors };
    const answer = await requestToken(card, AbortSignal.timeout(TOKENIZE_DEADLINE_MS)).catch(() => []);
    if (typeof answer === 'string') return { kind: 'token', source: answer };
    const messages = answer.map((field) => [cardInputId(field), t(`card.refused.${field}`)]);
    return messages.length > 0 ? { kind: 'invalid', errors: Object.fromEntries(messages) } : { kind: 'unreachable' };
  }

  useImperativeHandle(ref, () => ({ validate: (now) => read(now).errors, tokenize }));
  return fields;
}
