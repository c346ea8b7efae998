'use client';

import { type ComponentProps, type ReactNode, useEffect, useRef, useState } from 'react';
import { Checkout } from '@/lib/checkout/view/checkout';
import { type ShopTranslator, shopTranslator } from '@/lib/i18n/messages/shop';
import button from '@/lib/ui/button.module.css';
import { cardInputId } from '@/lib/ui/card/fields';
import type { CardField } from '@/lib/ui/card/parse';
import { testCardExpiry } from '@/lib/ui/card/test-card';
import { type LabFault, PLANS } from './faults';
import { Hops } from './hops';
import type { Observation } from './observe';
import { Pane, ProviderCount, Timeline } from './panes';
import styles from './run.module.css';
import { type LiveRun, useRun } from './use-run';

interface RunViewProps {
  fault: LabFault;
  first: Observation;
  checkout: Omit<ComponentProps<typeof Checkout>, 'environment'>;
}

/** As a browser's autofill would, so that the checkout need not know of the lab. */
function fillTestCard(): void {
  const card = { number: '4242 4242 4242 4242', expiry: testCardExpiry(), cvc: '123', name: 'Test Card' };
  for (const [field, text] of Object.entries(card)) {
    const input = document.getElementById(cardInputId(field as CardField));
    if (input instanceof HTMLInputElement) input.value ||= text;
  }
}

/** The checkout's own button is often below the fold, and whoever scrolls down to it misses the story. */
function pressPay(): void {
  document.getElementById(cardInputId('number'))?.closest('form')?.requestSubmit();
}

function Controls({ fault, run, t }: { fault: LabFault; run: LiveRun; t: ShopTranslator }): ReactNode {
  const { phase, isStale, endFault } = run;
  const caption = useRef<HTMLParagraphElement>(null);
  // Until the scripts have started, a press would be lost.
  const [isLive, setLive] = useState(false);
  useEffect(() => setLive(true), []);
  const pay = phase === 'set' && ({ label: 'lab.pay', take: pressPay } as const);
  const step = pay || (phase === 'struck' && PLANS[fault].lasts && ({ label: 'lab.repair', take: endFault } as const));
  return (
    <div className={styles.controls} data-phase={phase}>
      <Hops broken={phase === 'over' ? null : PLANS[fault].hop} t={t} />
      <p aria-live="polite" tabIndex={-1} ref={caption}>
        {phase === 'struck' ? t(`lab.fault.${fault}.struck`) : t(`lab.${phase}`)} {isStale && t('lab.stale')}
      </p>
      {step && (
        <button
          key={step.label}
          type="button"
          className={button.primary}
          disabled={!isLive}
          onClick={() => {
            // The button is about to go, and would take the keyboard's place on the page with it.
            caption.current?.focus();
            void step.take();
          }}
        >
          {t(step.label)}
        </button>
      )}
    </div>
  );
}

export function RunView({ fault, first, checkout }: RunViewProps): ReactNode {
  const { locale } = checkout.wording;
  const t = shopTranslator(locale);
  const run = useRun(checkout.start.token, fault, first);
  useEffect(fillTestCard, []);
  return (
    <>
      <Controls fault={fault} run={run} t={t} />
      <div className={styles.panes}>
        <Pane id="screen" title={t('lab.screen')}>
          <div className={`${styles.phone} marra-theme`}>
            <Checkout {...checkout} environment={run.environment} />
          </div>
        </Pane>
        <Timeline lines={run.observation.lines} t={t} />
        <ProviderCount run={run} hop={PLANS[fault].hop} locale={locale} t={t} />
      </div>
    </>
  );
}
