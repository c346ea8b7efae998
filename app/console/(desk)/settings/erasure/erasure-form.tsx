'use client';

import type { ComponentProps, ReactNode } from 'react';
import { useAction } from '@/app/_shared/use-action';
import { Notice } from '@/app/console/action-form';
import button from '@/lib/ui/button.module.css';
import { Field } from '@/lib/ui/field';
import { Panel } from '../../panel';

import styles from './erasure.module.css';
import type { Step } from './ways';

/** For the matches. An id made on the server for an action's result would repeat one of the page's own. */
export function BrowserPanel(props: ComponentProps<typeof Panel>): ReactNode {
  return <Panel {...props} />;
}

interface Props {
  action(form: FormData): Promise<Step>;
  words: Record<'title' | 'value' | 'submit' | 'noAnswer', string>;
  way: ReactNode;
  merchant: ReactNode;
}

/** Posted, so that no address holds what was typed. */
export function ErasureForm({ action, words, way, merchant }: Props): ReactNode {
  async function next({ matches }: Step, fields: FormData): Promise<Step> {
    const step = await action(fields);
    return step.isUnconfirmed ? { ...step, matches } : step;
  }
  const {
    state: step,
    isPending,
    form,
  } = useAction<Step>(next, {
    initial: {},
    unanswered: ({ matches }) => ({ matches, message: words.noAnswer, isProblem: true }),
  });

  return (
    <div className={styles.steps} aria-busy={isPending}>
      <Panel title={words.title}>
        <form {...form} className={styles.find}>
          {way}
          <Field id="who" name="value" label={words.value} error={step.error} dir="ltr" autoComplete="off" />
          {merchant}
          <button className={button.secondary} type="submit" aria-disabled={isPending}>
            {words.submit}
          </button>
        </form>
      </Panel>
      <Notice isProblem={step.isProblem}>{step.message}</Notice>
      {step.matches && (
        <form {...form} className={styles.steps}>
          {step.matches}
        </form>
      )}
    </div>
  );
}
