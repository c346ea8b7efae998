'use client';

import { type ComponentProps, type ReactNode, useEffect, useRef, useState } from 'react';
import tones from '@/app/_shared/tones.module.css';
import type { MoveOffer, MoveProblem } from '@/lib/contract/console-moves';
import { isUnresolved, type OperationStatus, type PaymentStatus } from '@/lib/domain/status';
import { amountText } from '@/lib/i18n/amount-text';
import { deskTranslator } from '@/lib/i18n/messages/desk';
import button from '@/lib/ui/button.module.css';
import queue from '../../../queue.module.css';
import { MoveDialog, type Subject, type Terms } from './dialog';
import styles from './move.module.css';
import { type Move, useMove } from './use-move';

interface Props extends Subject {
  url: string;
  offers: MoveOffer[];
  /** The payment as the page shows it. */
  version: number;
  status: PaymentStatus;
  operations: Record<string, OperationStatus>;
}

/** An offer, and the version that it was chosen at. */
type Chosen = MoveOffer & { version: number };

const TONES = { verifying: tones.pending, succeeded: tones.success, failed: tones.danger };
/** The problems that are mended by typing something else. */
const FIELDS: Partial<Record<MoveProblem, keyof Terms>> = {
  no_reason: 'reason',
  long_reason: 'reason',
  card_number: 'reason',
  amount_too_large: 'amount',
  amount_not_supported: 'amount',
};

function problemText(problem: MoveProblem, { locale, maxReasonChars }: Props): string {
  const t = deskTranslator(locale);
  const isOfText = problem === 'no_reason' || problem === 'long_reason' || problem === 'card_number';
  return isOfText ? t(`result.${problem}`, { limit: String(maxReasonChars) }) : t(`move.problem.${problem}`);
}

/** A cancel has no operation of its own, and is read off the payment. */
function standingOf(operationId: string | null, isCancel: boolean, { operations, status }: Props): keyof typeof TONES {
  const now = isCancel ? status : operations[operationId ?? ''];
  if (!now || isUnresolved(now)) return 'verifying';
  return now === (isCancel ? 'canceled' : 'succeeded') ? 'succeeded' : 'failed';
}

function progressOf({ intent, reply, waiting }: Move, props: Props): { text: string; tone: string | undefined } | null {
  const t = deskTranslator(props.locale);
  if (waiting) return { text: t(`move.${waiting}`), tone: tones.pending };
  if (!intent || !reply) return null;
  if ('problem' in reply) return { text: problemText(reply.problem, props), tone: tones.warning };
  // Until the page has caught up with the reply, it shows a payment that knows nothing of this.
  if (props.version < reply.version) return { text: t('move.sending'), tone: tones.pending };
  const standing = standingOf(reply.operationId, intent.kind === 'cancel', props);
  const amount = amountText(intent.amount ?? 0, props, props.locale);
  return { text: t(`move.${standing}.${intent.kind}`, { amount }), tone: TONES[standing] };
}

function toCorrect({ intent, reply }: Move, props: Props): ComponentProps<typeof MoveDialog>['refused'] {
  if (!intent || !reply || !('problem' in reply)) return undefined;
  const field = FIELDS[reply.problem];
  return (
    field && {
      terms: { amount: intent.amount, reason: intent.reason },
      errors: { [field]: problemText(reply.problem, props) },
    }
  );
}

/** Refund, capture, cancel and giving back late money. While one is unanswered, no other is offered. */
export function Moves(props: Props): ReactNode {
  const { url, offers, version, locale } = props;
  const t = deskTranslator(locale);
  const move = useMove(url);
  const [chosen, setChosen] = useState<Chosen | null>(null);
  const refused = toCorrect(move, props);
  const isAsking = chosen !== null && (!move.intent || refused !== undefined);
  const progress = isAsking ? null : progressOf(move, props);
  const status = useRef<HTMLParagraphElement>(null);
  // The dialog and its button are gone, so the focus goes to what became of them.
  useEffect(() => {
    if (move.waiting === 'sending') status.current?.focus();
  }, [move.waiting]);

  function choose(offer: MoveOffer | null): void {
    move.dismiss();
    setChosen(offer && { ...offer, version });
  }
  return (
    <>
      <div className={`${queue.controls} ${styles.offers}`}>
        {(move.waiting ? [] : offers).map((offer) => (
          <button
            key={offer.kind}
            className={offer.kind === 'cancel' ? button.secondary : button.primary}
            type="button"
            onClick={() => choose(offer)}
          >
            {t(`move.open.${offer.kind}`)}
          </button>
        ))}
        {move.waiting === 'stopped' && (
          <button className={button.primary} type="button" onClick={() => move.intent && move.send(move.intent)}>
            {t('move.checkAgain')}
          </button>
        )}
      </div>
      <p ref={status} role="status" tabIndex={-1} className={`${styles.progress} ${progress?.tone ?? ''}`}>
        {progress?.text}
      </p>
      {isAsking && (
        <MoveDialog
          {...props}
          {...chosen}
          refused={refused}
          onClose={() => choose(null)}
          onConfirm={(terms) =>
            move.send({ ...terms, kind: chosen.kind, version: chosen.version, confirmedAtMs: Date.now() })
          }
        />
      )}
    </>
  );
}
