import type { FindingTranslator } from '@/lib/i18n/messages/finding';
import type { PaymentSummary } from './payment-summaries';
import type { Matches, SearchResult } from './search';
import type { CardResult } from './search-by-card';

/** What a search says and lists. The console and `marra lookup` give the same. */
export interface SearchAnswer {
  sentence: string;
  list?: { title: string; payments: PaymentSummary[] };
}

function countOf({ payments, more }: Matches, t: FindingTranslator): string {
  const count = payments.length;
  return more ? t('search.foundMore', { count: String(count) }) : t('search.found', { count });
}

export function textAnswer(result: SearchResult, t: FindingTranslator): SearchAnswer {
  switch (result.kind) {
    case 'refused':
      return { sentence: t(`search.refused.${result.reason}`) };
    case 'found':
      return { sentence: countOf(result, t), list: { title: t('search.matches'), payments: result.payments } };
    case 'missed': {
      const reason = t(`search.missed.${result.reason}`, { count: result.digitCount });
      if (result.near.length === 0) return { sentence: reason };
      const list = { title: t('search.nearMatches'), payments: result.near };
      return { sentence: `${reason} ${t('search.near', { count: result.near.length })}`, list };
    }
  }
}

export function cardAnswer(result: CardResult, t: FindingTranslator): SearchAnswer {
  if (result.kind === 'invalid' || result.kind === 'missed') return { sentence: t(`card.${result.kind}`) };
  const isExact = result.kind === 'found';
  return {
    sentence: `${isExact ? countOf(result, t) : t('card.nearby')} ${t('card.confirm')}`,
    list: { title: t(isExact ? 'search.matches' : 'card.nearbyMatches'), payments: result.payments },
  };
}
