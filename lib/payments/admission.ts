import type { FailureCode } from '@/lib/domain/failure';
import { describeError } from '@/lib/platform/log';
import type { Account } from './accounts';
import type { Engine } from './engine';
import { type KeyedCause, once, type Plan, type Submitted } from './once';
import type { Allowance } from './risk/allowance';
import type { Applicant } from './risk/hook';

/** Marra's own reason not to send a new charge now, if it has one. */
export type Verdict = FailureCode | null;

export type ReasonToBlock = (applicant: Applicant) => Promise<Verdict>;

/** `once` for a request that may begin a charge. Only `plan` can ask for a verdict, so a replay never gets one. */
export async function onceAdmitted(
  engine: Engine,
  account: Account,
  cause: KeyedCause,
  plan: (race: number, reasonToBlock: ReasonToBlock) => Promise<Plan>,
): Promise<Submitted> {
  const admission = new Admission(engine, account, cause);
  try {
    return await once(engine, cause, (race) => plan(race, (applicant) => admission.reasonToBlock(applicant)));
  } finally {
    admission.end();
  }
}

/** One request's way through the checks. */
class Admission {
  /** The same for every copy of the request. */
  private readonly name: string;
  private verdict?: Promise<Verdict>;
  private isFirstCopy = false;
  private givePlaceBack: (() => void) | null = null;
  private readonly entered: Allowance[] = [];

  constructor(
    private readonly engine: Engine,
    private readonly account: Account,
    private readonly cause: KeyedCause,
  ) {
    this.name = `${cause.key.scope} ${cause.key.fingerprint} ${cause.key.key}`;
  }

  /** Risk is judged once, however many races the request loses and however many copies of it arrive together. */
  async reasonToBlock(applicant: Applicant): Promise<Verdict> {
    const { gate } = this.account;
    if (gate.isAvailable) this.verdict ??= this.sharedVerdict(applicant);
    const verdict = await this.verdict;
    // Asked afresh, since a verdict can take seconds.
    const reason = verdict === undefined || !gate.isAvailable ? 'provider_unavailable' : verdict;
    if (reason) this.engine.metrics.blockedCharges.inc({ reason });
    return reason;
  }

  end(): void {
    for (const allowance of this.entered) allowance.leave();
    this.givePlaceBack?.();
    if (this.isFirstCopy) this.engine.risk.verdicts.delete(this.name);
  }

  private sharedVerdict(applicant: Applicant): Promise<Verdict> {
    const { verdicts } = this.engine.risk;
    const shared = verdicts.get(this.name);
    if (shared) return shared;

    const verdict = this.judge(applicant).catch((error: unknown): Verdict => {
      const { requestId } = this.cause;
      const { merchantId } = this.account;
      this.engine.log.warn({ requestId, merchantId, error: describeError(error) }, 'risk check failed');
      return 'risk_unavailable';
    });
    this.isFirstCopy = true;
    verdicts.set(this.name, verdict);
    return verdict;
  }

  private async judge(applicant: Applicant): Promise<Verdict> {
    const { limits, hooks } = this.engine.risk;
    if (limits.isSpent(applicant.payment, this.engine.now())) return 'too_many_attempts';
    const ofMerchant = limits.ofMerchant(this.account.merchantId);
    const ofAddress = applicant.address && limits.ofAddress(limits.hashOf(applicant.address));
    // The address comes first, so that its burst waits without taking up the merchant's places.
    for (const allowance of ofAddress ? [ofAddress, ofMerchant] : [ofMerchant]) {
      const entry = await allowance.enter();
      if (entry === 'spent') return 'too_many_attempts';
      if (entry === 'crowded') throw new Error('The attempts ahead of this one have no outcome yet');
      this.entered.push(allowance);
    }
    if ((await hooks.ask(applicant, this.name)) !== 'allow') return 'risk_blocked';
    this.givePlaceBack = this.account.gate.keepPlace();
    return this.givePlaceBack ? null : 'provider_unavailable';
  }
}
