import type { FailureCode } from '@/lib/domain/failure';
import type { MoyasarPayment } from './payment';

/** Test mode gives no bank code, so there the message decides. Lost, stolen and blocked cards are left out on purpose. */
const SAFE_REASONS: { code: FailureCode; bankCode: string | null; message: RegExp }[] = [
  { code: 'insufficient_funds', bankCode: '51', message: /insufficient funds/i },
  { code: 'expired_card', bankCode: '54', message: /expired card/i },
  { code: 'limit_exceeded', bankCode: '61', message: /exceeds .*limit/i },
  { code: 'authentication_failed', bankCode: null, message: /3DS|3-D Secure/i },
];

/** The bank was asked, and gave no clear answer. */
const UNCLEAR = /time(d)?[ -]?out|unspecified/i;

export function declineOf({ source }: MoyasarPayment): { code: FailureCode; holdPossible: boolean } {
  const said = source.message ?? '';
  const reason = SAFE_REASONS.find(({ bankCode, message }) =>
    source.response_code ? source.response_code === bankCode : message.test(said),
  );
  return { code: reason?.code ?? 'card_declined', holdPossible: !reason && UNCLEAR.test(said) };
}
