import type { Account } from './account';
import { ApiError, type Intent, type Metadata, type StripeObject } from './objects';

const PAGE = { usual: 10, most: 100 };
const MAX_AMOUNT = 99_999_999;
const MIN_AMOUNTS: Record<string, number> = { usd: 50, eur: 50, gbp: 30, aed: 200, jpy: 50 };
const THREE_DECIMALS = ['bhd', 'jod', 'kwd', 'omr', 'tnd'];
const PAGING = ['limit', 'starting_after', 'created'];

export interface Route {
  /** Besides `expand`. Any other is refused. */
  parameters: string[];
  run(account: Account, form: URLSearchParams, id: string): object;
}

function invalid(code: string, param: string): ApiError {
  return new ApiError(400, { code, param }, true);
}

function amountIn(form: URLSearchParams, name: string, currency: string): number | undefined {
  const text = form.get(name);
  if (text === null) return undefined;
  const isWellFormed = /^[1-9]\d*$/.test(text) && (!THREE_DECIMALS.includes(currency) || text.endsWith('0'));
  if (!isWellFormed) throw invalid('parameter_invalid_integer', name);
  if (Number(text) > MAX_AMOUNT) throw invalid('amount_too_large', name);
  return Number(text);
}

function metadataIn(form: URLSearchParams): Metadata {
  const fields = [...form].filter(([name]) => name.startsWith('metadata['));
  return Object.fromEntries(fields.map(([name, value]) => [name.slice('metadata['.length, -1), value]));
}

function create(account: Account, form: URLSearchParams): Intent {
  const currency = form.get('currency') ?? '';
  if (!/^[a-z]{3}$/.test(currency)) throw invalid('parameter_invalid_string', 'currency');
  const amount = amountIn(form, 'amount', currency) ?? 0;
  if (amount < (MIN_AMOUNTS[currency] ?? 1)) throw invalid('amount_too_small', 'amount');
  const capture_method = form.get('capture_method') ?? 'automatic_async';
  return account.create({ amount, currency, capture_method, metadata: metadataIn(form) });
}

function onIntent(
  parameters: string[],
  run: (account: Account, intent: Intent, form: URLSearchParams) => object,
): Route {
  return { parameters, run: (account, form, id) => run(account, account.get('payment_intent', id), form) };
}

/** Newest first. */
function list(name: StripeObject['object'], filters: string[] = []): Route {
  const run: Route['run'] = (account, form) => {
    const limit = Number(form.get('limit') ?? PAGE.usual);
    if (!(limit >= 1 && limit <= PAGE.most)) throw invalid('parameter_invalid_integer', 'limit');
    const all = account.all(name).toReversed();
    const after = form.has('starting_after') ? all.indexOf(account.get(name, form.get('starting_after'))) : -1;
    const matching = all
      .slice(after + 1)
      .filter(({ created }) => created >= Number(form.get('created[gte]') ?? 0))
      .filter(({ created }) => created < Number(form.get('created[lt]') ?? Infinity))
      .filter((item) => filters.every((field) => !form.has(field) || Reflect.get(item, field) === form.get(field)));
    return { object: 'list', data: matching.slice(0, limit), has_more: matching.length > limit };
  };
  return { parameters: [...PAGING, ...filters], run };
}

export const ROUTES: Record<string, Route> = {
  'GET /v1/account': { parameters: [], run: ({ id }) => ({ object: 'account', id }) },
  'POST /v1/payment_intents': {
    parameters: ['amount', 'currency', 'capture_method', 'allowed_payment_method_types', 'description', 'metadata'],
    run: create,
  },
  'GET /v1/payment_intents': list('payment_intent'),
  'GET /v1/payment_intents/:id': onIntent([], (_account, intent) => intent),
  'POST /v1/payment_intents/:id': onIntent(['metadata'], (account, intent, form) =>
    account.update(intent, metadataIn(form)),
  ),
  'POST /v1/payment_intents/:id/confirm': onIntent(
    ['confirmation_token', 'payment_method', 'return_url', 'use_stripe_sdk'],
    (account, intent, form) => {
      const token = form.get('confirmation_token');
      return account.confirm(intent, () =>
        token ? account.redeem(token) : account.cardOf(form.get('payment_method') ?? ''),
      );
    },
  ),
  'POST /v1/payment_intents/:id/cancel': onIntent(['cancellation_reason'], (account, intent) => account.cancel(intent)),
  'POST /v1/payment_intents/:id/capture': onIntent(['amount_to_capture'], (account, intent, form) =>
    account.capture(intent, amountIn(form, 'amount_to_capture', intent.currency)),
  ),
  'POST /v1/refunds': {
    parameters: ['payment_intent', 'amount', 'metadata'],
    run(account, form) {
      const intent = account.get('payment_intent', form.get('payment_intent'));
      return account.refund(intent, amountIn(form, 'amount', intent.currency), metadataIn(form));
    },
  },
  'GET /v1/refunds': list('refund', ['payment_intent']),
  'GET /v1/refunds/:id': { parameters: [], run: (account, _form, id) => account.get('refund', id) },
  'GET /v1/disputes': list('dispute', ['payment_intent']),
  'GET /v1/balance_transactions': list('balance_transaction'),
};

export function checkParameters({ parameters }: Route, form: URLSearchParams): void {
  for (const field of form.keys()) {
    const [name = ''] = field.split('[');
    if (name === 'payment_method_types') throw invalid('payment_method_types_no_longer_supported', name);
    if (name !== 'expand' && !parameters.includes(name)) throw invalid('parameter_unknown', name);
  }
}

/** Puts objects in the place of their ids, along each dotted path that the request names. */
export function expanded(account: Account, result: object, form: URLSearchParams): object {
  const follow = (value: unknown, [field, ...rest]: string[]): unknown => {
    if (Array.isArray(value)) return value.map((item) => follow(item, field ? [field, ...rest] : []));
    const found = typeof value === 'string' ? account.objects.get(value) : value;
    if (!field || !found) return found;
    return { ...found, [field]: follow(Reflect.get(found, field), rest) };
  };
  const paths = [...form].filter(([name]) => name.startsWith('expand[')).map(([, path]) => path.split('.'));
  return paths.reduce<unknown>(follow, result) as object;
}
