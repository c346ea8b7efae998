import type { CheckoutResource } from '@/lib/contract/resources';
import type { FailureCode } from '@/lib/domain/failure';
import type { CheckoutTranslator } from './messages/checkout';

/** `pending` is for every unknown outcome: neither red nor a tick. */
export type Tone = 'neutral' | 'pending' | 'success' | 'danger';

export interface CustomerText {
  tone: Tone;
  headline: string;
  sentence: string;
}

export type Standing = Pick<CheckoutResource, 'status' | 'failure'> &
  Partial<Pick<CheckoutResource, 'amount_captured' | 'amount_refunded' | 'amount_reversed' | 'under_review'>> & {
    attempts?: { late_money: { returned: boolean; owed: boolean } | null }[];
  };

/** Why an attempt failed, as one sentence. */
export function failureText(code: FailureCode, t: CheckoutTranslator): string {
  return t(`failure.${code}`);
}

/** Null unless an attempt took or held money after it had failed. */
function lateMoney({ attempts = [] }: Standing, t: CheckoutTranslator): string | null {
  const late = attempts.flatMap(({ late_money }) => late_money ?? []);
  if (late.length === 0) return null;
  if (late.some(({ owed }) => owed)) return t('lateMoney.owed');
  return t(late.every(({ returned }) => returned) ? 'lateMoney.returned' : 'lateMoney.returning');
}

function notCharged(standing: Standing, t: CheckoutTranslator): string {
  const { status, failure } = standing;
  const late = lateMoney(standing, t);
  if (late) return late;
  // A canceled payment may have had a hold, which the bank releases in its own time.
  const holdPossible = status === 'canceled' || failure?.hold_possible;
  return holdPossible ? `${t('notCharged')} ${t('holdPossible')}` : t('notCharged');
}

function declined(standing: Standing, t: CheckoutTranslator): CustomerText {
  const { status, failure } = standing;
  const reason = failure && failureText(failure.code, t);
  const nextStep = failure && status === 'open' ? t(`nextStep.${failure.next_step}`) : t('startAgain');
  const sentence = [reason, notCharged(standing, t), nextStep].filter(Boolean).join(' ');
  return { tone: 'danger', headline: t('status.declined.headline'), sentence };
}

function paidAs({
  amount_captured = 0,
  amount_refunded = 0,
  amount_reversed = 0,
}: Standing): 'succeeded' | 'partly_refunded' | 'refunded' | 'reversed' {
  const sentBack = amount_refunded + amount_reversed;
  if (sentBack === 0) return 'succeeded';
  if (sentBack < amount_captured) return 'partly_refunded';
  return amount_reversed > 0 ? 'reversed' : 'refunded';
}

/** What the customer is told about a payment. The payment page and the support console both show this. */
export function customerText(standing: Standing, t: CheckoutTranslator): CustomerText {
  const late = lateMoney(standing, t);
  const plain = (
    tone: Tone,
    key: 'open' | 'processing' | 'requires_action' | 'verifying' | 'authorized' | ReturnType<typeof paidAs>,
    lead: string | null = null,
  ): CustomerText => {
    // Beside late money, "you were charged once" would be untrue.
    const sentence = late && key === 'succeeded' ? null : t(`status.${key}.sentence`);
    return { tone, headline: t(`status.${key}.headline`), sentence: [lead, sentence, late].filter(Boolean).join(' ') };
  };

  const { status } = standing;
  switch (status) {
    case 'open':
      return standing.failure ? declined(standing, t) : plain('neutral', 'open');
    case 'processing':
    case 'verifying':
      return standing.under_review ? plain('pending', 'verifying', t('underReview')) : plain('pending', status);
    case 'requires_action':
      return plain('pending', status);
    case 'authorized':
      return plain('success', status);
    case 'succeeded': {
      const key = paidAs(standing);
      return plain(key === 'reversed' ? 'neutral' : 'success', key);
    }
    case 'failed':
      return declined(standing, t);
    case 'canceled':
    case 'expired':
      return {
        tone: 'neutral',
        headline: t(`status.${status}.headline`),
        sentence: `${notCharged(standing, t)} ${t('startAgain')}`,
      };
  }
}
