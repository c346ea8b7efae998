/** The pages where work waits: cases, dead letters and the sandbox's inbox. */
export const workEn = {
  queue: {
    many: '{count}+',
    waiting: 'open',
    show: 'Show',
    kind: 'Kind',
    anyKind: 'Every kind',
    owner: 'Owner',
    anyone: 'Anyone',
    mine: 'Mine',
    apply: 'Apply',
    first: 'First page',
    next: 'Next page',
    justNow: 'Under a minute',
    handTo: 'Hand over to',
    choose: 'Choose an operator',
    reassign: 'Reassign',
  },
  cases: {
    title: 'Cases',
    one: 'Case',
    about: 'What a person has to decide.',
    back: 'All cases',
    state: { open: 'Open', resolved: 'Resolved' },
    list: { open: 'Open cases', resolved: 'Resolved cases' },
    order: { open: 'Oldest first', resolved: 'Last resolved first' },
    none: 'No case matches.',
    noPayment: 'No payment',
    happened: 'What happened',
    todo: 'What to do',
    record: 'What was recorded',
    openPayment: 'Open the payment',
    now: 'The payment now',
    askHint: 'This is always safe. It can never move the same money twice.',
    resolution: 'Resolution',
    reason: 'Reason',
    reasonHint: 'Say what was done or decided. Resolving moves no money, and cannot be undone.',
    resolve: 'Resolve the case',
    resolvedBy: 'Resolved by {who} on {time}.',
    resolvedItself: 'The provider’s answer resolved it on {time}.',
    detail: {
      provider: 'Provider',
      account: 'Account',
      providerId: 'Provider id',
      import: 'Import',
      line: 'Settlement line',
      ledger: 'In the ledger, in minor units',
      since: 'Audited from',
      findings: 'Findings',
      references: 'References',
      operation: 'Operation',
      movement: 'Movement',
      fields: 'Differs in',
      mode: 'Mode',
      code: 'Code',
      amount: 'Amount',
      currency: 'Currency',
    },
  },
  topic: {
    overdue: {
      happened: 'Marra sent a request, and the provider took too long to say how it ended. Money may have moved.',
      todo: 'Ask the provider now. If there is still no answer, give the provider’s support the ids on this page. Do not repeat the request, and tell the customer not to pay again. Finance can decide the outcome by hand.',
    },
    mismatch: {
      happened: 'The provider’s record differs from Marra’s.',
      todo: 'Compare the payment with the provider’s dashboard, and take up the difference with the provider.',
    },
    mismatch_evidence: {
      happened:
        'The provider reported success, but with another amount, currency, account or mode than Marra asked for. Marra did not accept that answer.',
      todo: 'Compare what was recorded here with the provider’s dashboard, and have the provider correct or explain it. Nothing should be delivered on the strength of that answer. If it lasts, finance decides the outcome by hand.',
    },
    mismatch_movement: {
      happened: 'The provider lists a movement on this payment that does not fit the ledger, so it was not booked.',
      todo: 'Find it in the provider’s dashboard by its id, and see what the customer really paid or got back. Tell finance of any difference.',
    },
    mismatch_failed_refund_moved: {
      happened: 'The provider said that a refund had failed, and then paid it after all. It is now booked.',
      todo: 'Check that the customer was not also repaid in another way. If they were, tell the merchant.',
    },
    mismatch_refund_after_hand: {
      happened:
        'A refund was marked as failed by hand, and the provider now shows a refund of the same amount. It is booked.',
      todo: 'See in the provider’s dashboard who made it. If it is the one that was given up on, check that the customer was not repaid twice.',
    },
    inquiry: {
      happened: 'An operator opened this case to have the payment followed up. The notes say why.',
      todo: 'Read the notes, add what you find, and resolve the case once the customer or the merchant has an answer.',
    },
    mismatch_hold_stands: {
      happened: 'Marra tried to release a hold that should not exist, and the provider still shows it.',
      todo: 'Release the hold in the provider’s dashboard, then ask the provider here. Do not capture it.',
    },
    mismatch_void_refused: {
      happened: 'The provider refused to release a hold, so the money may still be held on the customer’s card.',
      todo: 'Ask the provider now. If the hold stands, release it in the provider’s dashboard.',
    },
    late_money: {
      happened:
        'An attempt took or held money after the provider had said that it failed. Marra gives it back by itself, and it does not count as paying.',
      todo: 'See that the money has gone back, then resolve the case. Do not refund it a second time.',
    },
    failed_refund: {
      happened: 'A refund failed, so the customer did not get this money.',
      todo: 'Find the cause in the provider’s dashboard. Try again from the payment’s page, or repay the customer in another way. For late money, use “Give back the late money” and not “Refund”.',
    },
    failed_refund_refund_returned: {
      happened: 'A refund had left, and the customer’s bank sent it back. The card may have been closed.',
      todo: 'The customer is still owed this money. Have the merchant agree another way to repay them.',
    },
    dispute: {
      happened: 'The customer disputed this payment with their bank.',
      todo: 'Have the merchant answer in the provider’s dashboard before its deadline, and do not refund meanwhile. A win resolves the case. After a loss, resolve it here.',
    },
    restored: {
      happened:
        'This payment was made after the backup that the database was restored from. It was rebuilt from the provider’s records, so it has no order, customer or items.',
      todo: 'Give the merchant its reference and amount, so that they can match it to an order. If the order was paid again, refund one of the two.',
    },
    restored_attempt: {
      happened:
        'This attempt had no outcome in the backup that the database was restored from. If someone failed it by hand since, that is forgotten, and any money that it took now counts as paid.',
      todo: 'Once its outcome is known, ask the merchant whether they were told that it failed. If they were and it is paid, have them fulfil the order or refund it.',
    },
    restored_refund: {
      happened:
        'A refund was made after the backup that the database was restored from. It is booked, but its request is forgotten, so a resend would refund again. New refunds of this payment are refused while this case is open.',
      todo: 'Tell the merchant that the refund was made. Resolve the case once they have stopped resending it.',
    },
    unknown_money: {
      happened: 'Money moved on the merchant’s provider account, and it belongs to no payment in Marra.',
      todo: 'Find it in the provider’s dashboard, and ask the merchant who made it. If nobody did, refund it there and change the account’s keys.',
    },
    settlement: {
      happened: 'The provider’s settlement and the ledger differ.',
      todo: 'Compare the line in the provider’s dashboard with the payment’s ledger.',
    },
    settlement_only_at_provider: {
      happened: 'The provider settled money that the ledger does not have.',
      todo: 'Find the line in the provider’s dashboard. If it is ours and is booked later, the next import resolves the case. Otherwise ask the merchant who made it.',
    },
    settlement_only_here: {
      happened: 'The ledger has money that the provider should have settled by now, and has not.',
      todo: 'Import the latest settlement: if the line is in it, the case is resolved. Otherwise ask the provider where the money is.',
    },
    settlement_other_amount: {
      happened: 'The provider settled another amount than the ledger has.',
      todo: 'Ask the provider to explain the difference. If it stands, finance books an adjustment.',
    },
    settlement_twice: {
      happened: 'The provider’s settlement has the same money more than once.',
      todo: 'Check that the file was not pasted together from overlapping exports. If the provider did settle it twice, tell them, and expect it to be taken back.',
    },
    credentials: {
      happened: 'The provider refused this merchant’s credentials. Payments and refunds fail for as long as it does.',
      todo: 'Check in the provider’s dashboard whether the key was revoked or the account suspended. Resolve the case once a payment goes through.',
    },
    audit: {
      happened: 'The daily audit found that the ledger, the payments and the provider do not all agree.',
      todo: 'Run “marra audit” for the full list, and compare each reference with the provider’s dashboard. Resolve the case once every difference is explained.',
    },
  },
  letters: {
    title: 'Dead letters',
    about: 'Jobs that ran out of retries. Fix the cause, then replay them: a replay keeps the job’s id.',
    state: { open: 'Open', replayed: 'Replayed', dismissed: 'Dismissed' },
    list: { open: 'Open dead letters', replayed: 'Replayed dead letters', dismissed: 'Dismissed dead letters' },
    order: 'Newest first',
    queue: 'Queue',
    anyQueue: 'Every queue',
    queues: 'Open, by queue',
    none: 'No dead letter matches.',
    select: 'Select {id}',
    selectPage: 'Select this page',
    context: 'Context',
    replay: 'Replay',
    replayQueue: 'Replay all',
    replaySelected: 'Replay selected',
    dismissSelected: 'Dismiss selected',
    dismissHint: 'A dismissed job never runs again.',
    result: {
      replayed: '{count, plural, one {# job was} other {# jobs were}} put back in the queue.',
      dismissed: '{count, plural, one {# job was} other {# jobs were}} dismissed.',
      reassigned: '{count, plural, one {# job was} other {# jobs were}} handed over.',
      not_open: 'Nothing changed: these were already replayed or dismissed.',
      none_selected: 'Select at least one dead letter first.',
    },
  },
  inbox: {
    title: 'Inbox',
    about: 'The mail that would have gone out. In sandbox mode it is kept here.',
    list: 'Mail',
    ofPayment: 'Mail about one payment',
    all: 'All mail',
    order: 'Newest first',
    none: 'There is no mail yet. Pay in the demo shop with an email address, and its receipt appears here.',
    noneOfPayment: 'There is no mail about this payment.',
    link: 'Mail about this payment',
    html: 'As HTML',
    text: 'As text',
  },
} as const;
