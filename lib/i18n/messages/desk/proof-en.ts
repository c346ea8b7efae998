/** The document that an auditor is given. */
export const proofEn = {
  title: 'Did money move once?',
  about: 'Marra’s records of one payment, held against what its provider said when this was made. Times are in UTC.',
  madeAt: 'Provider asked at',
  madeBy: 'Made for',
  verdict: {
    once: {
      title: 'Proven: the customer was charged once',
      detail:
        'Whatever was repeated, the provider lists one charge, of {amount}. Each of its movements is in the ledger once.',
    },
    never: {
      title: 'Proven: no money moved',
      detail: 'The provider lists no movement for this payment, and the ledger has none.',
    },
    returned: {
      title: 'A failed attempt took money, and it was given back',
      detail:
        'The provider took money for an attempt that had failed, and has refunded all of it. What paid for this payment is {amount}.',
    },
    not_proven: {
      title: 'Not proven',
      detail: 'At least one check below does not hold. This document is no proof that money moved once.',
    },
  },
  check: {
    answered: 'The provider answered every question.',
    settled: 'Every operation has a known outcome.',
    complete: 'The whole timeline is here, and the payment did not change while this was made.',
    booked: 'Every movement at the provider is in the ledger, with the same id and amount.',
    confirmed: 'Every ledger row but an adjustment is a movement at the provider.',
    one_charge: 'Apart from late money that was given back, the provider has no charge but the one that paid.',
    one_per_key: 'No idempotency key stands for two operations that succeeded.',
  },
  holds: 'Holds',
  fails: 'Does not hold',
  none: 'None.',
  outside: 'Done at the provider, and not by Marra',
  unsent: 'Never sent',
  withheld: 'Withheld',
  request: { first: 'Recorded', replayed: 'Repeat: answered from the record', refused: 'Refused' },
  section: {
    checks: { title: 'Checks', about: 'The verdict needs all of them.' },
    requests: {
      title: 'Requests to Marra',
      about: 'Every request that came with an idempotency key. A repeat starts nothing.',
    },
    sends: {
      title: 'Sends to the provider',
      about: 'Each send is recorded before it is made, and all of an operation’s carry its one key.',
    },
    movements: {
      title: 'The provider’s account',
      about:
        'Fetched for this document: each attempt’s movements, and any under this reference within {minutes} minutes of the attempts.',
    },
    someMovements: {
      title: 'The provider’s account',
      about: 'The provider did not answer in full, so there may be others.',
    },
    ledger: { title: 'Ledger', about: 'Rows are never changed or removed.' },
    timeline: { title: 'Timeline', about: 'Lines are never changed or removed.' },
  },
  column: {
    check: 'Check',
    result: 'Result',
    time: 'Time',
    from: 'From',
    requestId: 'Request id',
    key: 'Idempotency key',
    operation: 'Operation',
    providerKey: 'Provider key',
    sends: 'Sends begun',
    providerId: 'Provider id',
    movement: 'Movement',
    amount: 'Amount',
    debit: 'Debit',
    credit: 'Credit',
    ledgerId: 'Ledger id',
    event: 'Event',
  },
} as const;
