import type { ReactNode } from 'react';
import type { CardFormProps } from '@/lib/providers/card-form';
import { type RequestToken, useTypedCard } from '@/lib/providers/typed-card-form';
import { CardFields } from '@/lib/ui/card/fields';
import type { CardField } from '@/lib/ui/card/parse';
import { testCardExpiry } from '@/lib/ui/card/test-card';
import styles from './card-form.module.css';

const FIELDS: CardField[] = ['number', 'expiry', 'cvc', 'name'];

const TEST_CARDS = [
  ['succeeds', '4242424242424242'],
  ['replyLost', '4000000000000119'],
  ['bankCheck', '4000000000003220'],
  ['slow', '4000000000000077'],
  ['refused', '4000000000000002'],
  ['noFunds', '4000000000009995'],
] as const;

function tokenRequester({ url }: CardFormProps['config']): RequestToken {
  return async ({ number, month, year, cvc, name }, signal) => {
    const response = await fetch(`${url}/v1/tokens`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ number, exp_month: month, exp_year: year, cvc, name }),
      signal,
    });
    const body = await response.json();
    return response.ok && typeof body.id === 'string' ? body.id : FIELDS.filter((field) => field === body.error?.field);
  };
}

export function SandboxCardForm(props: CardFormProps): ReactNode {
  const { config, t, errors } = props;
  const fields = useTypedCard(props, tokenRequester(config));

  function fill(number: string): void {
    fields.current?.fill({ number, expiry: testCardExpiry(), cvc: '123', name: t('sandbox.holder') });
  }

  return (
    <>
      <details className={styles.testCards}>
        <summary>{t('sandbox.summary')}</summary>
        <div className={styles.choices}>
          {TEST_CARDS.map(([name, number]) => (
            <button key={name} type="button" onClick={() => fill(number)}>
              {t(`sandbox.cards.${name}`)}
            </button>
          ))}
        </div>
      </details>
      <CardFields t={t} errors={errors} ref={fields} />
    </>
  );
}
