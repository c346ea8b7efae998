import type { Standing } from '@/lib/i18n/customer-text';

/** An operation's id is known to the provider, so whoever has one learns the status and nothing more. */
export function statusOnly({ status, failure, attempts = [] }: Standing): Standing {
  // Without this the page would say "not charged" of money that was. Its amount stays private.
  const late = attempts.flatMap(({ late_money }) =>
    late_money ? { late_money: { returned: late_money.returned, owed: late_money.owed } } : [],
  );
  return late.length > 0 ? { status, failure, attempts: late } : { status, failure };
}
