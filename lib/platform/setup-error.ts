/** Something that whoever runs Marra has to put right. Its message says how, and is shown without a stack. */
export class SetupError extends Error {
  override name = 'SetupError';
}

export type SetupRefusalCode =
  | 'no_provider'
  | 'keys_malformed'
  | 'keys_of_other_mode'
  | 'keys_with_url'
  | 'keys_not_accepted'
  | 'keys_not_placed'
  | 'keys_of_other_account'
  | 'account_taken'
  | 'no_account'
  | 'key_ended'
  | 'secret_malformed'
  | 'two_secrets'
  | 'secrets_changed'
  | 'logo_too_large'
  | 'logo_unreadable';

/** One that the console can meet too. It has words for `code` in each language, where a command prints the message. */
export class SetupRefusal extends SetupError {
  constructor(
    readonly code: SetupRefusalCode,
    message: string,
  ) {
    super(message);
  }
}
