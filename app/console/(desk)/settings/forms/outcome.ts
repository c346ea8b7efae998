export interface Success {
  done: string;
  /** It is in this one reply, and nowhere after it. */
  secret?: { label: string; value: string; advice: string };
}

export interface Failure {
  problem: string;
  /** By the field's name. */
  errors?: Record<string, string>;
  /** The refusal was stored under the form's idempotency key. */
  isKeySpent?: boolean;
}

export type Outcome = Success | Failure;

export type FormAction = (form: FormData) => Promise<Outcome>;
