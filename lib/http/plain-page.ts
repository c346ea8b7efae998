import type { Locale } from '@/lib/domain/locale';
import { directionOf, otherLocale } from '@/lib/i18n/locale';
import { TROUBLE_MESSAGES } from '@/lib/i18n/messages/trouble';

const STYLE = `body{max-width:30rem;margin:10vh auto;padding:0 1.5rem;font:1rem/1.6 system-ui,sans-serif}
h1{font-size:1.375rem;line-height:1.3}section{padding:1rem 0}section+section{border-top:1px solid #ccc}`;

/**
 * Needs no rendering or script. In both languages, since finding the payment's own would take a query. It is styled
 * only if the reply's policy has a `nonce`.
 */
export function plainPage(kind: 'error' | 'notFound' | 'paused', locale: Locale, nonce?: string): string {
  const section = (language: Locale): string => {
    const { headline, sentence } = TROUBLE_MESSAGES[language][kind];
    return `<section lang="${language}" dir="${directionOf(language)}"><h1>${headline}</h1><p>${sentence}</p></section>`;
  };
  return `<!doctype html><html lang="${locale}"><meta name="viewport" content="width=device-width">
<title>${TROUBLE_MESSAGES[locale][kind].headline}</title>${nonce ? `<style nonce="${nonce}">${STYLE}</style>` : ''}
<main>${section(locale)}${section(otherLocale(locale))}</main></html>`;
}
