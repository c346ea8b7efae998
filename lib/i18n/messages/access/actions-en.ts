/** The audit log’s words for each staff action. */
export const staffActionsEn = {
  payment: {
    asked: 'Asked the provider',
    receipt_resent: 'Resent the receipt',
    result_resent: 'Resent the result to the shop',
    noted: 'Added a note',
    canceled: 'Asked to cancel a payment',
    captured: 'Asked to capture a payment',
    refunded: 'Asked for a refund',
    given_back: 'Asked to give back late money',
    decided: 'Decided an outcome by hand',
    proof_downloaded: 'Downloaded the proof',
  },
  payments: {
    exported: 'Exported payments',
  },
  case: {
    opened: 'Opened a case',
    noted: 'Added a note to a case',
    reassigned: 'Reassigned a case',
    resolved: 'Resolved a case',
    adjusted: 'Booked an adjustment',
  },
  letters: {
    noted: 'Added a note to a dead letter',
    replayed: 'Replayed dead letters',
    dismissed: 'Dismissed dead letters',
    reassigned: 'Reassigned dead letters',
  },
  books: {
    statement_viewed: 'Opened a statement',
    journal_exported: 'Exported the journal',
    settlement_uploaded: 'Uploaded a settlement file',
    reconciled: 'Imported settlements',
    restored: 'Resumed after a restore',
  },
  link: {
    created: 'Created a payment link',
  },
  customer: {
    erased: 'Erased a customer’s data',
  },
  merchant: {
    created: 'Added a merchant',
    updated: 'Changed a merchant',
    branded: 'Changed a merchant’s branding',
  },
  provider: {
    connected: 'Connected a provider account',
    keys_replaced: 'Replaced a provider account’s keys',
    chosen: 'Chose the account for new payments',
    sharing_changed: 'Changed whether an account is shared',
    secret_added: 'Set a provider’s webhook secret',
    secret_retired: 'Retired a provider’s webhook secret',
  },
  key: {
    created: 'Created an API key',
    rotated: 'Rotated an API key',
    revoked: 'Revoked an API key',
  },
  endpoint: {
    created: 'Added a webhook endpoint',
    updated: 'Changed a webhook endpoint',
    deleted: 'Removed a webhook endpoint',
    tested: 'Sent a test event',
    secret_rotated: 'Rotated an endpoint’s secret',
  },
  delivery: {
    resent: 'Resent a webhook',
  },
  session: {
    signed_in: 'Signed in',
    signed_out: 'Signed out',
    password_refused: 'Gave a wrong password',
    code_refused: 'Gave a wrong code',
    refused: 'Was refused a sign-in',
  },
  account: {
    password_changed: 'Changed their password',
    factor_enrolled: 'Set up two-step sign-in',
    codes_renewed: 'Made new backup codes',
    sessions_revoked: 'Ended sessions of their own',
  },
  operator: {
    added: 'Added an operator',
    role_changed: 'Changed an operator’s role',
    deactivated: 'Deactivated an operator',
    reactivated: 'Reactivated an operator',
    sessions_revoked: 'Ended an operator’s sessions',
    factor_reset: 'Reset an operator’s two-step sign-in',
    password_reset: 'Reset an operator’s password',
  },
};
