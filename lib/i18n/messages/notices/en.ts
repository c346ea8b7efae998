// A notice may be read long after it was written, so each tells what happened and leaves "now" to the status page.
export const en = {
  receipt: { headline: 'Payment received', sentence: 'You paid {amount} to {merchant}. Thank you.' },
  authorized: {
    headline: 'Payment approved',
    sentence: 'Your bank approved a hold of {amount} for {merchant}. It is taken only when they confirm your order.',
  },
  attempt_failed: {
    headline: 'An attempt to pay did not go through',
    sentence: 'An attempt to pay {amount} to {merchant} did not go through.',
    notCharged: 'That attempt was not charged.',
    nextStep: 'If you have paid since, there is nothing to do. If not: {step}',
  },
  ended: {
    headline: '{status, select, canceled {Payment canceled} expired {Payment expired} other {Payment not completed}}',
    sentence:
      'A payment of {amount} to {merchant} {status, select, canceled {was canceled} expired {expired before it was completed} other {did not go through}}.',
    notCharged: 'You were not charged for it.',
    nextStep: 'If you still want the order and have not paid another way, start again from the shop.',
  },
  refund: {
    headline: 'Refund sent',
    sentence: '{merchant} sent a refund of {amount} to your card. Your bank may take several days to show it.',
  },
  refund_failed: {
    headline: 'A refund did not arrive',
    sentence:
      'A refund of {amount} from {merchant} did not reach your card. Unless they have since refunded you again, contact them and give your reference.',
  },
  reversed: {
    headline: 'Payment reversed',
    sentence:
      'The payment provider reversed {amount} of your payment to {merchant}, so that amount goes back to your card. Ask them whether your order still stands.',
  },
  late_money: {
    headline: 'We are returning your money',
    sentence:
      'An attempt to pay {merchant} that was reported as failed {money, select, held {put a hold of {amount} on} other {took {amount} from}} your card after all. We are sorry. It does not count as a payment, and is returned without your asking.',
  },
  late_money_returned: {
    headline: 'Your money was returned',
    sentence:
      'We {money, select, held {released the hold of {amount} left by} other {sent back the {amount} taken by}} a failed attempt to pay {merchant}. Your bank may take several days to show it.',
  },
  subject: '{headline} · {merchant} · {reference}',
  reference: 'Reference: {reference}',
  status: 'Latest status:',
  mail: { open: 'See the latest status', item: '{quantity} × {name}', paid: 'Paid' },
  alert: {
    headline: 'Marra needs attention',
    subject:
      'Marra: {case, plural, one {# new case} other {# new cases}}, {dead_letter, plural, one {# new dead letter} other {# new dead letters}}',
    body: 'New cases: {case}. New dead letters: {dead_letter}. The oldest is {age} old. Some may have been settled since.',
    minutes: '{count, plural, =0 {less than a minute} one {# minute} other {# minutes}}',
    hours: '{count, plural, one {# hour} other {# hours}}',
    queue: 'Dead letter in {queue}',
    open: { case: 'Open the cases', dead_letter: 'Open the dead letters' },
    kinds: {
      inquiry: 'Inquiry',
      overdue: 'Overdue outcome',
      mismatch: 'Mismatch',
      late_money: 'Late money',
      failed_refund: 'Failed refund',
      dispute: 'Dispute',
      restored: 'Restored',
      unknown_money: 'Unknown money',
      credentials: 'Credentials refused',
      audit: 'Audit finding',
      settlement: 'Settlement difference',
    },
  },
} as const;
