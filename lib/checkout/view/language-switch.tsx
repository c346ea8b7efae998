import type { MouseEvent, ReactNode } from 'react';
import { addressIn } from '@/lib/checkout/address';
import type { Locale } from '@/lib/domain/locale';
import { LANGUAGE_NAMES, otherLocale } from '@/lib/i18n/locale';
import button from '@/lib/ui/button.module.css';

interface LanguageSwitchProps {
  locale: Locale;
  attempt?: number;
  /** Changes the language in place. Without it, and until scripts run, the link loads the page again. */
  onSwitch?(locale: Locale): void;
}

export function LanguageSwitch({ locale, attempt, onSwitch }: LanguageSwitchProps): ReactNode {
  const other = otherLocale(locale);
  const switchInPlace = (event: MouseEvent): void => {
    event.preventDefault();
    onSwitch?.(other);
  };
  return (
    <a
      className={button.quiet}
      href={addressIn(other, attempt)}
      lang={other}
      hrefLang={other}
      onClick={onSwitch && switchInPlace}
    >
      {LANGUAGE_NAMES[other]}
    </a>
  );
}
