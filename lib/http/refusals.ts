import { amountRuleText } from '@/lib/domain/amount-rules';
import type { Refusal } from '@/lib/domain/decision';
import type { Traits } from '@/lib/domain/outcome';
import type { Payment } from '@/lib/domain/payment';
import { namingFields, type ProblemExtras } from './problem';

const FINAL_RULE =
  'The provider allows one refund of a payment, so the rest could never be refunded through it. ' +
  'To accept that, send "final": true under a new key';

/** What a refusal's title cannot say: the field to change, and the provider's rule for it. */
export function explainRefusal(refusal: Refusal | null, { currency }: Payment, { amounts }: Traits): ProblemExtras {
  if (refusal === 'refund_must_be_final') return namingFields([{ field: 'final', message: FINAL_RULE }]);
  if (refusal !== 'amount_not_supported') return {};
  return namingFields([{ field: 'amount', message: amountRuleText(amounts, currency) }]);
}
