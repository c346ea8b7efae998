export const en = {
  tab: 'Erasure',
  title: 'Erase a customer’s data',
  about:
    'For a customer who has asked to be forgotten. Their payments stay in the books, with nothing personal on them.',
  find: {
    title: 'Find their payments',
    by: 'Find by',
    email: 'Email address',
    phone: 'Phone number',
    payment: 'Payment reference or id',
    value: 'Address, number or reference',
    merchant: 'Merchant',
    everyMerchant: 'Every merchant',
    submit: 'Find payments',
    some: '{count, plural, one {# payment matches.} other {# payments match.}}',
    none: 'No payment matches. If it was erased before, only its reference finds it.',
  },
  invalid: {
    email: 'Enter a whole email address, such as name@example.com.',
    phone: 'Enter a phone number with its country code, such as +966501234567.',
    payment: 'Enter the 12-digit reference, or the payment’s id.',
  },
  found: {
    title: '{count, plural, one {# payment can be erased} other {# payments can be erased}}',
    newest: 'The newest {count, number} are shown.',
    more: 'More payments match than one erasure takes on. Search again afterwards.',
    goes: 'What is erased',
    goesList:
      'Email, phone, description, items, metadata, return addresses, operators’ notes and reasons, and the stored copies of mail and providers’ webhooks.',
    stays: 'What stays',
    staysList:
      'Amounts, statuses, the ledger and the timeline, with the reference, the order id, and the card’s brand and last four digits. The provider and the merchant keep their own records.',
    confirm: 'I understand that this cannot be undone',
    unconfirmed: 'Tick the box to confirm. Nothing has been erased.',
    submit: '{count, plural, one {Erase from # payment} other {Erase from # payments}}',
  },
  inProgress: {
    title: '{count, plural, one {# payment is still in progress} other {# payments are still in progress}}',
    about: 'A payment can be erased once it has ended. Cancel it or wait, then search again.',
  },
  erased:
    '{count, plural, one {The customer’s data was erased from # payment.} other {The customer’s data was erased from # payments.}}',
};
