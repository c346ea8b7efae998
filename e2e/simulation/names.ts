export const MERCHANT_ID = 'mer_1';
export const ACCOUNT_ID = 'acc_1';
export const WEBHOOK_SECRET = 'whsec_of_the_simulation';
/** Nothing is ever sent to either: every request stays in memory. */
export const MARRA_URL = 'http://marra.invalid';
export const PROVIDER_URL = 'http://provider.invalid';
