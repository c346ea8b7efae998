import { HAND_OUTCOMES, type HandOutcome, obstacleTo, proofOfSuccess, strayCharge } from '@/lib/domain/hand-decision';
import type { Locale } from '@/lib/domain/locale';
import { mismatchedFields } from '@/lib/domain/mismatch';
import { CURRENCIES } from '@/lib/domain/money';
import { amountText } from '@/lib/i18n/amount-text';
import { formatTime, isolate, isolateLtr } from '@/lib/i18n/format';
import { deskTranslator } from '@/lib/i18n/messages/desk';
import type { Examined } from './deciding';

/** It is sent to the browser. */
export interface ShownAnswer {
  digest: string;
  askedAt: string;
  said: string;
  /** Null if the provider did not list them. */
  movements: { providerId: string; text: string }[] | null;
  /** `text` says what the choice does, or why it cannot be made. */
  choices: { as: HandOutcome; isAllowed: boolean; text: string }[];
}

/** A provider may name a currency whose decimals we do not know. */
export function providerSum({ amount, currency }: { amount: number; currency: string }, locale: Locale): string {
  const known = CURRENCIES.find((code) => code === currency);
  return known
    ? amountText(amount, { currency: known }, locale)
    : deskTranslator(locale)('minorUnits', { amount: String(amount), currency: isolateLtr(currency) });
}

function saidText(examined: Examined, locale: Locale): string {
  const t = deskTranslator(locale);
  const { outcome } = examined.reading;
  switch (outcome.kind) {
    case 'succeeded':
    case 'authorized': {
      const fields = mismatchedFields(examined, examined.operation, outcome.evidence).map((name) =>
        t(`decide.field.${name}`),
      );
      const said = t(`decide.said.${outcome.kind}`, { amount: providerSum(outcome.evidence, locale) });
      return fields.length > 0
        ? `${said} ${t('decide.differs', { fields: new Intl.ListFormat(locale).format(fields) })}`
        : said;
    }
    case 'declined':
    case 'closed':
      return t('decide.said.ended');
    case 'absent':
    case 'in_progress':
    case 'requires_action':
      return t(`decide.said.${outcome.kind}`);
    default:
      return t('decide.said.silent');
  }
}

function effectText(as: HandOutcome, examined: Examined, locale: Locale): string {
  const t = deskTranslator(locale);
  const { payment, operation } = examined;
  const amount = amountText(operation.amount, payment, locale);
  if (as === 'succeeded') {
    const id = isolateLtr(proofOfSuccess(examined)?.providerId ?? '');
    return t(operation.kind === 'void' ? 'decide.effect.released' : 'decide.effect.booked', { amount, id });
  }
  const taken = strayCharge(examined);
  if (taken) return t('decide.effect.givenBack', { amount: providerSum(taken, locale) });
  return t(`decide.effect.${operation.kind}`);
}

export function shownAnswer(examined: Examined, timeZone: string, locale: Locale): ShownAnswer {
  const t = deskTranslator(locale);
  const movements = examined.reading.activity?.movements.map((movement) => ({
    providerId: movement.providerId,
    text: `${t(`movement.${movement.kind}`)} · ${providerSum(movement, locale)} · ${isolate(formatTime(movement.at, 'dateTime', locale, timeZone))}`,
  }));
  return {
    digest: examined.digest,
    askedAt: formatTime(examined.now, 'seconds', locale, timeZone),
    said: saidText(examined, locale),
    movements: movements ?? null,
    choices: HAND_OUTCOMES.map((as) => {
      const obstacle = obstacleTo(as, examined);
      const text = obstacle ? t(`decide.obstacle.${obstacle}`) : effectText(as, examined, locale);
      return { as, isAllowed: !obstacle, text };
    }),
  };
}
