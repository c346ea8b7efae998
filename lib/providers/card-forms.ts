import dynamic from 'next/dynamic';
import type { ComponentType } from 'react';
import type { CardFormProps, FinishAction } from './card-form';

/** By provider. A page downloads only the one that it shows. */
export const CARD_FORMS: Record<string, ComponentType<CardFormProps>> = {
  moyasar: dynamic(() => import('./moyasar/card-form/form').then((module) => module.MoyasarCardForm)),
  sandbox: dynamic(() => import('./sandbox/card-form').then((module) => module.SandboxCardForm)),
  stripe: dynamic(() => import('./stripe/card-form').then((module) => module.StripeCardForm)),
};

/** For the providers whose 3-D Secure step is a `script`. A payment that has no card form may need it too. */
export const ACTION_SCRIPTS: Record<string, () => Promise<{ finishAction: FinishAction }>> = {
  stripe: () => import('./stripe/card-form-script'),
};
