'use client';

import { type ReactNode, useState } from 'react';
import { noteLanguage } from '@/lib/checkout/address';
import { browser } from '@/lib/checkout/browser';
import type { SessionStart } from '@/lib/checkout/session';
import type { Locale } from '@/lib/domain/locale';
import { directionOf } from '@/lib/i18n/locale';
import { Checkout } from './checkout';
import type { PageDetails, Wording } from './context';

interface PaymentPageProps {
  start: SessionStart;
  details: PageDetails;
  firstLocale: Locale;
  /** With both at hand, a switch needs no network, and loses neither what was typed nor a request that is out. */
  wordings: Record<Locale, Wording>;
}

export function PaymentPage({ firstLocale, wordings, ...rest }: PaymentPageProps): ReactNode {
  const [locale, setLocale] = useState(firstLocale);

  function switchLanguage(chosen: Locale): void {
    Object.assign(document.documentElement, { lang: chosen, dir: directionOf(chosen) });
    noteLanguage(chosen);
    setLocale(chosen);
  }

  return <Checkout {...rest} environment={browser} wording={wordings[locale]} wholePage={{ switchLanguage }} />;
}
