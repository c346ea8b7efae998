import type { ReactNode } from 'react';
import type { CardFormProps } from '@/lib/providers/card-form';
import { type RequestToken, useTypedCard } from '@/lib/providers/typed-card-form';
import { CardFields } from '@/lib/ui/card/fields';
import type { CardField, NameRule } from '@/lib/ui/card/parse';
import { ApplePay } from './apple-pay';

/** Our boxes, by Moyasar's names for what is in them. */
const BOXES: [string, CardField][] = [
  ['number', 'number'],
  ['month', 'expiry'],
  ['year', 'expiry'],
  ['cvc', 'cvc'],
  ['name', 'name'],
];

const twoLatinWords: NameRule = (name) => (/^[a-z][a-z.'-]*(\s+[a-z][a-z.'-]*)+$/i.test(name) ? null : 'name_latin');

function tokenRequester({ origin, publishableKey }: CardFormProps['config']): RequestToken {
  return async (card, signal) => {
    const response = await fetch(`${origin}/v1/tokens`, {
      method: 'POST',
      headers: { authorization: `Basic ${btoa(`${publishableKey}:`)}`, 'content-type': 'application/json' },
      body: JSON.stringify({
        ...card,
        name: card.name.replace(/\s+/g, ' '),
        // Without this, Moyasar makes a check of its own for one riyal, with a second 3-D Secure step.
        save_only: true,
        // Nobody is sent there. This page's own address would give its token away.
        callback_url: location.origin,
      }),
      signal,
    });
    const body = await response.json();
    if (response.ok && typeof body.id === 'string') return body.id;
    return BOXES.filter(([name]) => body.errors?.[name]).map(([, box]) => box);
  };
}

export function MoyasarCardForm(props: CardFormProps): ReactNode {
  const { config, t, errors } = props;
  const fields = useTypedCard(props, tokenRequester(config), twoLatinWords);
  return (
    <>
      {config.applePay === 'on' && <ApplePay {...props} />}
      <CardFields t={t} errors={errors} ref={fields} />
    </>
  );
}
