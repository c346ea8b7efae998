export interface Verdict {
  code: string | null;
  message: string;
}

export const APPROVED: Verdict = { code: '00', message: 'APPROVED' };

/** Numbers from Moyasar's list of test cards. */
export const CARDS = {
  mada: '4201320111111010',
  visa: '4111111111111111',
  mastercard: '5421080101000000',
  noFunds: '4201320000311101',
  declined: '4123120001090109',
  expired: '4123128518640738',
  overLimit: '4123123033308648',
  lost: '4123450131000508',
  stolen: '4123125276780003',
  unspecified: '4123120000000000',
  notEnrolled: '4111116611600661',
};

const VERDICTS: Record<string, Verdict> = {
  [CARDS.mada]: APPROVED,
  [CARDS.visa]: APPROVED,
  [CARDS.mastercard]: APPROVED,
  [CARDS.noFunds]: { code: '51', message: 'INSUFFICIENT FUNDS' },
  [CARDS.expired]: { code: '54', message: 'DECLINED: EXPIRED CARD' },
  [CARDS.overLimit]: { code: '61', message: 'DECLINED: EXCEEDS WITHDRAWAL LIMIT' },
  [CARDS.lost]: { code: '41', message: 'DECLINED: LOST CARD' },
  [CARDS.stolen]: { code: '43', message: 'DECLINED: STOLEN CARD' },
  [CARDS.unspecified]: { code: '99', message: 'UNSPECIFIED FAILURE' },
  [CARDS.notEnrolled]: { code: null, message: '3DS: card is not enrolled' },
};

/** A card that is not on the list fails. */
export function verdictOn(number: string): Verdict {
  return VERDICTS[number] ?? { code: '05', message: 'DECLINED' };
}

export function companyOf(number: string): string {
  if (number.startsWith('420132')) return 'mada';
  return number.startsWith('4') ? 'visa' : 'master';
}

const WALLET_SIGNATURE_CHARS = 4_000;

/** Apple's token, at about its real size. Apple encrypts the card for Moyasar, and here it is in plain sight. */
export function walletToken(number: string) {
  const paymentData = { data: number, signature: 'A'.repeat(WALLET_SIGNATURE_CHARS) };
  return { paymentData, paymentMethod: { displayName: `مدى ${number.slice(-4)}` } };
}

export function cardInWallet(token: string): string | undefined {
  return /"data":"(\d{16})/.exec(token)?.[1];
}
