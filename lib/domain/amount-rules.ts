import { CURRENCIES, type Currency } from './money';

/** In minor units. An amount is a multiple of `step`, from `min` to `max`. */
export interface AmountRule {
  min: number;
  max: number;
  step: number;
}

/** A currency that has no rule is not taken. */
export type AmountRules = Partial<Record<Currency, AmountRule>>;

export function inEveryCurrency(rule: AmountRule): AmountRules {
  return Object.fromEntries(CURRENCIES.map((currency) => [currency, rule]));
}

/** An amount that does not fit is refused, and never rounded. */
export function takesAmount(rules: AmountRules, amount: number, currency: Currency): boolean {
  const rule = rules[currency];
  return rule !== undefined && amount >= rule.min && amount <= rule.max && amount % rule.step === 0;
}

/** For the merchant's programmer. */
export function amountRuleText(rules: AmountRules, currency: Currency): string {
  const rule = rules[currency];
  if (!rule) return `It takes ${Object.keys(rules).join(', ')}`;
  const steps = rule.step > 1 ? `, in multiples of ${rule.step}` : '';
  return `It takes ${rule.min} to ${rule.max} minor units of ${currency}${steps}`;
}
